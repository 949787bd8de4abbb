import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { ROOT, SCRATCH, assertFitsItsWidth, downloaded, give, open, riddler, sees, type } from "./workbench.js";

const ENTRIES = join(ROOT, "examples/contest.csv");
const blotto = (...words) => JSON.parse(riddler("blotto", ...words, "--json"));

async function withEntries(path, options) {
  const page = await open("#blotto", options);
  await give(page, path);
  await sees(page, "#record", "place of");
  return page;
}

function planOf(page) {
  return page.locator("#army [type=number]").evaluateAll((inputs) => inputs.map((input) => Number(input.value)));
}

test("standings are those of the command line, and sort by any column", async () => {
  const page = await withEntries(ENTRIES);
  assert.equal(await downloaded(page, "#download-standings"), riddler("blotto", "tournament", ENTRIES, "-o", "-"));
  const most = Math.max(...blotto("tournament", ENTRIES).standings.map((standing) => standing.plan[9]));
  for (let clicks = 0; clicks < 2; clicks += 1) await page.locator("#standings thead").getByText("10").click();
  assert.equal(await page.textContent("#standings tbody tr:first-child td:nth-child(12)"), String(most));
  await page.locator("#field-chart img").waitFor();
});

test("moving soldiers changes the record and the rank at once", async () => {
  const page = await withEntries(ENTRIES);
  const before = await planOf(page);
  for (let moves = 0; moves < 7; moves += 1) await page.locator("#army [type=range]").first().press("ArrowRight");
  const plan = await planOf(page);
  assert.deepEqual([plan[0], plan.reduce((sum, sent) => sum + sent)], [before[0] + 7, 100]);
  const { rank, wins, ties, losses } = blotto("score", plan.join(), ENTRIES);
  await sees(page, "#record", `${rank}place of 241${wins}–${ties}–${losses}`);
});

test("the best plan is proved, and the spy answers", async () => {
  const page = await withEntries(ENTRIES);
  await page.click("#find-best");
  const best = blotto("best", ENTRIES);
  await sees(page, "#best", `Proved It scores ${best.score}.`);
  await page.locator("#best button").click();
  assert.deepEqual(await planOf(page), best.plan);
  await page.getByText("Against your plan").click();
  await sees(page, "#spy", `${blotto("spy", "--against", best.plan.join()).soldiers} soldiers beat`);
  await page.getByText("Against anyone").click();
  await sees(page, "#spy", "56 soldiers beat any known enemy");
  await page.getByText("Against each entry").click();
  await page.locator("#spy img").waitFor();
});

test("a long search shows progress, lets the page go on working, and can be cancelled", async () => {
  const file = join(SCRATCH, "wide.csv");
  riddler("blotto", "random", "1000", "--castles", "20", "--style", "leaning", "-o", file);
  const page = await withEntries(file);
  await page.click("#find-best");
  await sees(page, "#best-progress", "best so far");
  await page.locator("#standings tbody button").nth(150).click();
  const { wins, ties, losses } = blotto("score", (await planOf(page)).join(), file);
  await sees(page, "#record", `${wins}–${ties}–${losses}`);
  await page.getByRole("button", { name: "Cancel" }).click();
  await sees(page, "#best", "Not proved");
});

test("rules apply, skipped rows are listed, and names stay text", async () => {
  const file = join(SCRATCH, "club.csv");
  writeFileSync(
    file,
    "Name,Castle 1,Castle 2,Castle 3\n<img src=x onerror=alert(1)>,10,30,60\nb,50,50,0\nc,1,<i>,1\nd,0,60,60\n",
  );
  const page = await withEntries(file, { viewport: { width: 360, height: 740 } });
  await sees(page, "#standings td", "<img src=x onerror=alert(1)>");
  await page.getByText("2 rows skipped").click();
  await sees(page, "#skipped li", "<i>");
  await assertFitsItsWidth(page);
  await type(page, "Soldiers", "120");
  await sees(page, "#entries", "3 entries");
  await type(page, "Castle values", "1, x");
  await sees(page, "#blotto-error", 'Castle values: "x" is not a number');
});

test("a contest's picture becomes its entries and the best plan", async () => {
  const page = await open("#blotto");
  await page.locator("#screen-blotto .example").click();
  await sees(page, "#entries", "240 entries");
  await sees(
    page,
    "#best",
    JSON.parse(riddler("scout", join(ROOT, "examples/contest.png"), "--json")).best.plan.join(", "),
  );
  await sees(page, "#standings td", "inferred");
});

test("the Night King's screen gives the chance, the army needed and the survivors", async () => {
  const page = await open();
  await page.getByRole("link", { name: "Night King" }).press("Enter");
  await sees(page, "#odds", "50.88%");
  await page.locator("#survivors img").waitFor();
  await type(page, "The dead", "1e6");
  await sees(page, "#odds", "1,099,054,169,160");
  await type(page, "Duel odds", "2/5");
  await sees(page, "#odds", "No army");
  await type(page, "Duel odds", "two");
  await sees(page, "#battle-error", "Duel odds: ");
});

test("the report needs no other file, and the picture's name stays text in it", async () => {
  const [name, report] = ["<img src=x onerror=alert(1)>&amp;.png", join(SCRATCH, "report.html")];
  copyFileSync(join(ROOT, "examples/contest.png"), join(SCRATCH, name));
  const scouted = JSON.parse(riddler("scout", join(SCRATCH, name), "--report", report, "--json"));
  const page = await open(pathToFileURL(report).href, { viewport: { width: 360, height: 740 } });
  assert.equal(await page.textContent("h1"), name);
  assert.deepEqual((await page.locator(".plan b").allTextContents()).map(Number), scouted.best.plan);
  assert.equal(
    await page.locator("[aria-label='All rows'] td.open:last-child").count(),
    scouted.status.filter((status) => status === "open").length,
  );
  const isDrawn = (images) => images.map((image) => image.src.startsWith("data:") && image.naturalWidth > 0);
  assert.deepEqual(await page.locator("img").evaluateAll(isDrawn), [true, true, true, true]);
  await assertFitsItsWidth(page);
});
