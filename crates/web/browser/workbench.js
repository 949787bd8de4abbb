// Starts `riddler serve` and a browser for the tests. RIDDLER and CHROMIUM name the two programs if they are elsewhere.

import assert from "node:assert/strict";
import { execFileSync, execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { after, afterEach, before } from "node:test";

import { chromium } from "playwright-core";

export const ROOT = resolve(import.meta.dirname, "../../..");
export const SCRATCH = mkdtempSync(join(tmpdir(), "riddler-"));
const RIDDLER = process.env.RIDDLER ?? join(ROOT, "target/debug/riddler");

let server, browser, url;
let faults = [];

before(async () => {
  server = spawn(RIDDLER, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  url = String(await once(server.stdout, "data")).trim();
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  const seen = faults;
  faults = [];
  assert.deepEqual(seen, []);
});

after(async () => {
  await browser?.close();
  server?.kill();
  rmSync(SCRATCH, { recursive: true });
});

/** A page that fails its test on a script's error, a dialog, or a request to anywhere else. */
export async function open(address = "", options = {}) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await browser.newPage({ viewport: { width: 1366, height: 850 }, permissions, ...options });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on("console", (message) => /Content Security/.test(message.text()) && faults.push(message.text()));
  page.on(
    "request",
    (request) => /^http/.test(request.url()) && !request.url().startsWith(url) && faults.push(request.url()),
  );
  await page.goto(new URL(address, url).href);
  return page;
}

export function riddler(...words) {
  return execFileSync(RIDDLER, words, { encoding: "utf8", stdio: "pipe" });
}

/** Runs a command line as the page wrote it, in the folder that has its file. */
export function shell(line, cwd) {
  return execSync(`riddler() { "$RIDDLER" "$@"; }; ${line}`, {
    cwd,
    encoding: "utf8",
    stdio: "pipe",
    env: { ...process.env, RIDDLER },
  });
}

/** Drops or pastes a file on the page. */
export async function give(page, path, { how = "drop", name = basename(path), type = "" } = {}) {
  const send = ([bytes, name, type, how]) => {
    const data = new DataTransfer();
    data.items.add(new File([Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt(0))], name, { type }));
    const options = { dataTransfer: data, clipboardData: data, bubbles: true, cancelable: true };
    document.body.dispatchEvent(how === "drop" ? new DragEvent("drop", options) : new ClipboardEvent("paste", options));
  };
  await page.evaluate(send, [readFileSync(path, "base64"), name, type, how]);
}

/** Waits until an element has a text. */
export async function sees(page, selector, hasText) {
  await page.locator(selector).filter({ hasText }).first().waitFor();
}

export async function type(page, label, text) {
  const field = page.locator("section:not([hidden])").getByLabel(label).first();
  await field.fill(text);
  await field.blur();
}

export async function downloaded(page, selector) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  return readFileSync(await download.path(), "utf8");
}

export async function assertFitsItsWidth(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), 0);
}
