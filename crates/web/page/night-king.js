// The Night King's screen.

import { ask, oneAtATime } from "./api.js";
import { attempt, chart, figure, find, make, plainly, show, valuesOf } from "./dom.js";

/**
 * @typedef {object} Battle
 * @property {string} odds
 * @property {string | null} needed
 * @property {string} chance
 * @property {string} ceiling
 * @property {string | null} chart
 * @property {string | null} no_chart
 */

export function startNightKing() {
  const form = find("#battle", HTMLFormElement);
  const result = find("#battle-result");
  const fight = oneAtATime(() =>
    attempt(result, find("#battle-error"), async () => {
      const battle = await ask("night-king", valuesOf(form)).catch((problem) => {
        result.hidden = true;
        throw problem;
      });
      showBattle(battle);
      result.hidden = false;
    }),
  );
  form.addEventListener("input", fight);
  fight();
}

/** @param {Battle} battle */
function showBattle(battle) {
  const needed = battle.needed
    ? figure(battle.needed, `living are needed for a chance of ${battle.chance}`)
    : figure("No army", `has a chance of ${battle.chance}: the most is ${battle.ceiling}`);
  show(find("#odds"), figure(battle.odds, "chance that the living win"), needed);
  const survivors = battle.chart
    ? chart(battle.chart, "The chance of each number of survivors")
    : make("p", { className: "note" }, `There is no chart of the survivors. ${plainly(battle.no_chart)}`);
  show(find("#survivors"), survivors);
}
