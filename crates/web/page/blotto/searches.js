// The best plan and the spy: searches with a progress bar and a way to cancel.

import { search } from "../api.js";
import { chart, find, make, plainly, show } from "../dom.js";

/** @import { Best, Contest, Rules } from "./types.js" */

/** @type {Set<() => void>} */
const running = new Set();
/** Counts the contests, so that an answer about an earlier one is dropped. */
let generation = 0;

export function stopSearches() {
  generation += 1;
  running.forEach((stop) => stop());
}

/**
 * Runs a search, with its progress shown in `place`.
 * @param {HTMLElement} place
 * @param {string} job
 * @param {object} request
 * @returns {Promise<any>}
 */
export async function watched(place, job, request) {
  const [bar, stage] = [make("progress", { ariaLabel: "Progress" }), make("span", { className: "note" }, "starting")];
  const { answer, stop } = search(job, request, ({ stage: name, done, best }) => {
    bar.value = done;
    stage.textContent = best === null ? name : `${name}; best so far ${best}`;
  });
  show(place, bar, stage, make("button", { type: "button", onclick: stop }, "Cancel"));
  running.add(stop);
  return answer.finally(() => {
    running.delete(stop);
    show(place);
  });
}

/**
 * Shows a search's answer, or its error, in `#${job}`. A second one is not begun beside the first.
 * @param {"best" | "spy"} job
 * @param {object} request
 * @param {(answer: any) => void} showAnswer
 */
async function run(job, request, showAnswer) {
  const [place, progress, asked] = [find(`#${job}`), find(`#${job}-progress`), generation];
  if (!progress.hidden) return;
  show(place);
  try {
    const answer = await watched(progress, job, request);
    if (asked === generation) showAnswer(answer);
  } catch (problem) {
    show(place, make("p", { className: "error", role: "alert" }, plainly(problem)));
  }
}

/** @param {number[]} plan */
function listed(plan) {
  return make("b", {}, plan.join(", "));
}

/**
 * @param {Contest} contest
 * @param {(plan: number[]) => void} take
 */
export function findBest(contest, take) {
  return run("best", contest, (best) => showBest(best, take));
}

/**
 * @param {Best} best
 * @param {(plan: number[]) => void} take
 */
export function showBest({ plan, score, bound, proved }, take) {
  const badge = make("span", { className: proved ? "badge" : "badge doubtful" }, proved ? "Proved" : "Not proved");
  const proof = proved ? "No plan scores more." : `The search was stopped; no plan scores more than ${bound}.`;
  const button = make("button", { type: "button", onclick: () => take(plan) }, "Take this plan");
  show(
    find("#best"),
    make("div", { className: "toolbar" }, listed(plan), button),
    make("p", {}, badge, ` It scores ${score}. ${proof}`),
  );
}

/**
 * @param {string} question
 * @param {Contest} contest
 * @param {number[]} plan
 * @param {Rules} rules
 */
export function askSpy(question, contest, plan, { values }) {
  const rules = { ...contest, file: undefined, values: values.join(",") };
  const say = (
    /** @type {{ proved: boolean }} */ { proved },
    /** @type {(string | Node)[]} */ words,
    /** @type {Node[]} */ ...rest
  ) =>
    show(
      find("#spy"),
      make("p", {}, ...words, proved ? "" : " The search was stopped, so this is not proved."),
      ...rest,
    );
  const soldiers = (/** @type {number} */ count) => make("b", {}, `${count} soldiers`);
  if (question === "plan") {
    return run("spy", { ...rules, plan: plan.join(",") }, (win) =>
      say(win, [soldiers(win.soldiers), ` beat ${plan.join(", ")}, if sent as `, listed(win.plan), "."]),
    );
  }
  if (question === "anyone") {
    return run("spy", rules, (worst) =>
      say(worst, [soldiers(worst.soldiers), " beat any known enemy. A worst case is ", listed(worst.enemy), "."]),
    );
  }
  return run("spy", contest, (spied) =>
    say(
      spied,
      ["The median entry falls to ", soldiers(spied.spread.median), `, and the toughest to ${spied.spread.max}.`],
      chart(spied.chart, "The soldiers needed against each entry"),
    ),
  );
}
