// Talks to the server.

/** @typedef {{ stage: string, done: number, best: number | null }} Progress */

const MAX_UPLOAD = 100e6;
const PROGRESS_EVERY_MS = 200;

/**
 * @param {string} path
 * @param {BodyInit} [body]
 * @returns {Promise<Response>}
 */
async function post(path, body) {
  const response = await fetch(`/api/${path}`, { method: "POST", body }).catch(() => {
    throw new Error("Riddler does not answer. Is `riddler serve` still running?");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/**
 * @param {string} job
 * @param {object} request
 * @returns {Promise<any>}
 */
export async function ask(job, request) {
  return (await post(job, JSON.stringify(request))).json();
}

/**
 * @param {string} file
 * @param {number} page
 * @returns {Promise<ImageBitmap>}
 */
export async function picture(file, page) {
  return createImageBitmap(await (await post("picture", JSON.stringify({ file, hints: { page } }))).blob());
}

/**
 * @param {File} file
 * @returns {Promise<string>} The id by which requests name it.
 */
export async function upload(file) {
  if (file.size > MAX_UPLOAD) throw new Error(`${file.name} is too large: the limit is 100 MB`);
  return (await (await post(`upload?name=${encodeURIComponent(file.name)}`, file)).json()).file;
}

/**
 * Starts a long job. Once stopped, it still answers with its best so far.
 * @param {string} job
 * @param {object} request
 * @param {(progress: Progress) => void} watch
 * @returns {{ answer: Promise<any>, stop: () => void }}
 */
export function search(job, request, watch) {
  const ticket = `ticket=${crypto.randomUUID()}`;
  let isStopped = false;
  // A stop is repeated, since it may overtake the request that it is for.
  const poll = async () => {
    if (isStopped) await post(`stop?${ticket}`);
    const progress = await (await post(`progress?${ticket}`)).json();
    if (progress) watch(progress);
  };
  const timer = setInterval(() => poll().catch(() => clearInterval(timer)), PROGRESS_EVERY_MS);
  const answer = ask(`${job}?${ticket}`, request).finally(() => clearInterval(timer));
  return { answer, stop: () => void (isStopped = true) };
}

/**
 * Runs `work` one call at a time. Calls that come meanwhile make it run once more, on whatever is then current.
 * @param {(isStale: () => boolean) => Promise<void>} work
 * @returns {() => Promise<void>}
 */
export function oneAtATime(work) {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await work(() => isWanted);
      }
    } finally {
      isRunning = false;
    }
  };
}
