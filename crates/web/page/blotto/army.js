// Your plan, with a slider for each castle.

import { find, make } from "../dom.js";

/** @import { Rules } from "./types.js" */

/**
 * Drops the noise that sums of tenths pick up.
 * @param {number} soldiers
 */
function tidy(soldiers) {
  return Number(soldiers.toFixed(9));
}

export class Army {
  /** @type {Rules} */
  rules = { values: [], soldiers: 0, step: 1 };
  /** @type {number[]} */
  sent = [];
  /** @type {HTMLInputElement[][]} Each castle's slider and its number. */
  controls = [];

  /**
   * @param {HTMLElement} pane
   * @param {() => void} changed
   */
  constructor(pane, changed) {
    this.pane = pane;
    this.changed = changed;
  }

  plan() {
    return [...this.sent];
  }

  /**
   * @param {Rules} rules
   * @param {number[]} plan
   */
  reset(rules, plan) {
    this.rules = rules;
    this.controls = rules.values.map((_, castle) => ["range", "number"].map((type) => this.control(type, castle)));
    const name = (/** @type {number} */ castle) =>
      make("span", {}, `Castle ${castle + 1} `, make("small", { className: "note" }, `worth ${rules.values[castle]}`));
    this.pane.replaceChildren(...this.controls.flatMap((controls, castle) => [name(castle), ...controls]));
    this.set(plan);
  }

  /**
   * @param {string} type
   * @param {number} castle
   */
  control(type, castle) {
    const [max, step] = [this.rules.soldiers, this.rules.step].map(String);
    const input = make("input", { type, min: "0", max, step, ariaLabel: `Soldiers at castle ${castle + 1}` });
    // A number that is half typed would send soldiers away for good, so it counts only once it is whole.
    input.addEventListener(type === "range" ? "input" : "change", () => this.send(castle, input.valueAsNumber || 0));
    return input;
  }

  /**
   * Sends soldiers from the reserve, and then from the strongest of the other castles.
   * @param {number} castle
   * @param {number} soldiers
   */
  send(castle, soldiers) {
    const plan = this.plan();
    plan[castle] = Math.max(0, Math.min(soldiers, this.rules.soldiers));
    let lacking = tidy(plan.reduce((sum, sent) => sum + sent) - this.rules.soldiers);
    const others = [...plan.keys()].filter((other) => other !== castle).sort((a, b) => plan[b] - plan[a]);
    for (const other of others) {
      const taken = Math.max(0, Math.min(lacking, plan[other]));
      [plan[other], lacking] = [tidy(plan[other] - taken), tidy(lacking - taken)];
    }
    this.set(plan);
  }

  /** @param {number[]} plan */
  set(plan) {
    this.sent = [...plan];
    this.controls.forEach((controls, castle) => controls.forEach((input) => (input.valueAsNumber = plan[castle])));
    const reserve = tidy(plan.reduce((left, sent) => left - sent, this.rules.soldiers));
    find("#reserve").textContent =
      reserve > 0 ? `${reserve} in reserve` : "Extra soldiers come from your strongest castle";
    this.changed();
  }
}
