// The buttons on the picture: one to drag on each edge of the grid and of the bar, and one for each label.

import { make } from "../dom.js";
import { short } from "./hints.js";

/** @import { Box, Scene, View } from "./types.js" */

/**
 * @typedef {object} Owner
 * @property {Scene | null} scene
 * @property {View} view
 * @property {() => void} draw
 * @property {{ move: (name: "box" | "bar", box: Box) => void, retype: (tick: number) => void }} events
 */

const EDGES = ["left", "top", "right", "bottom"];
/** @type {Record<string, number>} */
const NUDGES = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
/** The least width and height of a box, in the picture's pixels. */
const LEAST = 3;
/** On the screen, a bar's handles stand this far outside it, and its labels this far apart. */
const CLEARANCE = 6;
const LABEL_ROOM = { vertical: 18, flat: 40 };

export class Handles {
  /**
   * @param {HTMLElement} layer
   * @param {Owner} owner
   */
  constructor(layer, owner) {
    this.owner = owner;
    this.edges = {
      box: EDGES.map((_, edge) => this.handle("box", edge)),
      bar: EDGES.map((_, edge) => this.handle("bar", edge)),
    };
    this.labels = make("div");
    layer.append(this.labels, ...this.edges.box, ...this.edges.bar);
  }

  /**
   * @param {"box" | "bar"} name
   * @param {number} edge
   */
  handle(name, edge) {
    const { owner } = this;
    const title = `The ${EDGES[edge]} edge of the ${name === "box" ? "grid" : "bar"}`;
    const button = make("button", {
      type: "button",
      title,
      ariaLabel: title,
      className: `edge ${name} ${edge % 2 ? "down" : "across"}`,
    });
    const finish = () => owner.scene?.[name] && owner.events.move(name, owner.scene[name]);
    let last = 0;
    let hasMoved = false;
    button.addEventListener("pointerdown", (event) => {
      button.setPointerCapture(event.pointerId);
      [last, hasMoved] = [edge % 2 ? event.clientY : event.clientX, false];
    });
    button.addEventListener("pointermove", (event) => {
      const now = edge % 2 ? event.clientY : event.clientX;
      if (!button.hasPointerCapture(event.pointerId) || now === last) return;
      this.shift(name, edge, (now - last) / owner.view.zoom);
      [last, hasMoved] = [now, true];
    });
    button.addEventListener("pointerup", () => hasMoved && finish());
    button.addEventListener("keydown", (event) => {
      if (!NUDGES[event.key]) return;
      event.preventDefault();
      this.shift(name, edge, NUDGES[event.key] * (event.shiftKey ? 10 : 1));
      finish();
    });
    return button;
  }

  /**
   * Moves an edge within the picture. It pushes the opposite edge along, so that a box can go anywhere.
   * @param {"box" | "bar"} name
   * @param {number} edge
   * @param {number} pixels
   */
  shift(name, edge, pixels) {
    const { scene } = this.owner;
    if (!scene?.[name]) return;
    const box = /** @type {Box} */ ([...scene[name]]);
    const [size, opposite] = [edge % 2 ? scene.picture.height : scene.picture.width, (edge + 2) % 4];
    const [least, most] = edge < 2 ? [0, size - LEAST] : [LEAST, size];
    box[edge] = Math.max(least, Math.min(box[edge] + pixels, most));
    box[opposite] = edge < 2 ? Math.max(box[opposite], box[edge] + LEAST) : Math.min(box[opposite], box[edge] - LEAST);
    scene[name] = /** @type {Box} */ (
      box.map((at, side) => Math.max(0, Math.min(at, side % 2 ? scene.picture.height : scene.picture.width)))
    );
    this.owner.draw();
  }

  /** Makes the labels' buttons anew, for a new reading. */
  showLabels() {
    const label = (/** @type {{ value: number }} */ { value }, /** @type {number} */ tick) =>
      make(
        "button",
        {
          type: "button",
          className: "label",
          title: "Retype this label",
          onclick: () => this.owner.events.retype(tick),
        },
        short(value),
      );
    this.labels.replaceChildren(...(this.owner.scene?.table?.bar?.ticks.map(label) ?? []));
  }

  /** Puts every button where the view has its place. */
  place() {
    const { scene, view } = this.owner;
    const onScreen = (/** @type {Box} */ box) =>
      box.map((at, edge) => (edge % 2 ? view.top : view.left) + view.zoom * at);
    for (const name of /** @type {const} */ (["box", "bar"])) {
      const [x0, y0, x1, y1] = onScreen(scene?.[name] ?? [0, 0, 0, 0]);
      const out = name === "bar" ? CLEARANCE : 0;
      const [x, y] = [this.clearOfLabels(x0, x1, false), this.clearOfLabels(y0, y1, true)];
      [
        [x0 - out, y],
        [x, y0 - out],
        [x1 + out, y],
        [x, y1 + out],
      ].forEach(([left, top], edge) => {
        put(this.edges[name][edge], left, top).hidden = !scene?.[name];
      });
    }
    if (scene?.bar && scene.box && scene.table?.bar)
      this.placeLabels(onScreen(scene.bar), onScreen(scene.box), scene.table.bar.ticks);
  }

  /**
   * A place on the screen near the middle of an edge, where no label is in the way.
   * @param {number} from
   * @param {number} to
   * @param {boolean} isUpright
   */
  clearOfLabels(from, to, isUpright) {
    const { scene, view } = this.owner;
    const ticks = scene?.layout?.bar?.vertical === isUpright ? (scene.table?.bar?.ticks ?? []) : [];
    const labels = ticks.map(({ at }) => (isUpright ? view.top : view.left) + view.zoom * at);
    const gaps = labels.slice(1).map((label, index) => (label + labels[index]) / 2);
    const middle = (from + to) / 2;
    const near = gaps.filter((gap) => Math.abs(gap - middle) < (to - from) / 3);
    return near.sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle))[0] ?? middle;
  }

  /**
   * The values stand on the grid's side of the bar, since the printed ones that they should match are on the other.
   * @param {number[]} bar
   * @param {number[]} grid
   * @param {{ at: number }[]} ticks
   */
  placeLabels(bar, grid, ticks) {
    const { view } = this.owner;
    const isVertical = bar[3] - bar[1] > bar[2] - bar[0];
    const side = isVertical ? 0 : 1;
    const isAfter = grid[side] + grid[side + 2] > bar[side] + bar[side + 2];
    const [across, shift] = isAfter ? [bar[side + 2] + CLEARANCE, "0"] : [bar[side] - CLEARANCE, "-100%"];
    let last = Infinity;
    this.labels.querySelectorAll("button").forEach((button, tick) => {
      const along = (isVertical ? view.top : view.left) + view.zoom * ticks[tick].at;
      put(button, isVertical ? across : along, isVertical ? along : across).style.translate = isVertical
        ? `${shift} -50%`
        : `-50% ${shift}`;
      button.hidden = Math.abs(along - last) < (isVertical ? LABEL_ROOM.vertical : LABEL_ROOM.flat);
      if (!button.hidden) last = along;
    });
  }
}

/**
 * @param {HTMLElement} button
 * @param {number} left
 * @param {number} top
 */
function put(button, left, top) {
  Object.assign(button.style, { left: `${left}px`, top: `${top}px` });
  return button;
}
