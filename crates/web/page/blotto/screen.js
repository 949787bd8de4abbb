// The Blotto screen: a file and the rules make a contest, which the other parts show and play against.

import * as api from "../api.js";
import { attempt, chart, counted, downloadCsv, figure, find, make, show, showWarnings, valuesOf } from "../dom.js";
import { acceptFiles } from "../intake.js";
import { Army } from "./army.js";
import { askSpy, findBest, showBest, stopSearches, watched } from "./searches.js";
import { Standings } from "./standings.js";

/** @import { Contest, Score, Scouted, Tournament } from "./types.js" */

const SKIPPED_SHOWN = 500;

/** @type {{ file: File, id?: string } | null} */
let source = null;
/** @type {Contest} */
let contest = {};
let standingsCsv = "";

const rules = find("#rules", HTMLFormElement);
const load = api.oneAtATime((isStale) =>
  attempt(find("#screen-blotto"), find("#blotto-error"), () => loadContest(isStale)),
);
const score = api.oneAtATime(() => attempt(find("#record"), find("#army-error"), scorePlan));
const army = new Army(find("#army"), score);
const standings = new Standings(find("#standings"), (plan) => army.set(plan));

export function startBlotto() {
  const reload = () => {
    stopSearches();
    load();
  };
  acceptFiles(find("#screen-blotto"), "contest.png", (file) => {
    source = { file };
    reload();
  });
  rules.addEventListener("change", reload);
  find("#find-best").addEventListener("click", () => findBest(contest, (plan) => army.set(plan)));
  for (const button of find("#spy-questions").querySelectorAll("button")) {
    button.addEventListener("click", () => askSpy(button.value, contest, army.plan(), army.rules));
  }
  find("#download-standings").addEventListener("click", () =>
    downloadCsv(standingsCsv, source?.file.name ?? "", "-standings"),
  );
}

/** @param {() => boolean} isStale */
async function loadContest(isStale) {
  const asked = source;
  if (!asked) return;
  find("#blotto-work").hidden = true;
  for (const part of ["#blotto-warnings", "#best", "#spy", "#field-chart"]) show(find(part));
  asked.id ??= await api.upload(asked.file);
  const given = { ...valuesOf(rules), file: asked.id };
  const isPicture = /^image\/|\/pdf$/.test(asked.file.type);
  /** @type {Scouted | null} */
  const scouted = isPicture ? await watched(find("#scout-progress"), "scout", given) : null;
  const entries = { ...given, file: scouted?.file ?? asked.id };
  /** @type {Tournament} */
  const tournament = await api.ask("tournament", entries);
  if (isStale()) return;
  contest = entries;
  showTournament(tournament, scouted);
  show(
    find("#field-chart"),
    chart((await api.ask("insight", entries)).chart, "The soldiers, points and scores of the field"),
  );
}

/**
 * @param {Tournament} tournament
 * @param {Scouted | null} scouted
 */
function showTournament({ standings: ranked, skipped, warnings, rules, csv }, scouted) {
  standingsCsv = csv;
  showWarnings(find("#blotto-warnings"), [...(scouted?.warnings ?? []), ...warnings]);
  find("#entries").textContent = `Standings of ${counted(ranked.length, "entry", "entries")}`;
  standings.show(ranked, scouted?.status);
  const reasons = skipped.slice(0, SKIPPED_SHOWN).map(({ line, reason }) => make("li", {}, `Line ${line}: ${reason}`));
  const summary = make("summary", {}, `${counted(skipped.length, "row")} skipped`);
  show(find("#skipped"), ...(skipped.length ? [summary, make("ul", {}, ...reasons)] : []));
  army.reset(rules, ranked[0].plan);
  if (scouted) showBest(scouted.best, (plan) => army.set(plan));
  find("#blotto-work").hidden = false;
}

async function scorePlan() {
  /** @type {Score} */
  const { rank, entries, wins, ties, losses, score } = await api.ask("score", {
    ...contest,
    plan: army.plan().join(","),
  });
  show(
    find("#record"),
    figure(rank, `place of ${entries + 1}`),
    figure(`${wins}–${ties}–${losses}`, "won, tied, lost"),
    figure(score, "score"),
  );
}
