// The picture, with zoom and pan.

import { find } from "../dom.js";
import { Handles } from "./handles.js";
import { backdrop, paintFindings } from "./paint.js";

/** @import { Box, Mode, Place, Scene, View } from "./types.js" */

/**
 * @typedef {object} Events
 * @property {(place: Place | null) => void} point
 * @property {(name: "box" | "bar", box: Box) => void} move
 * @property {(tick: number) => void} retype
 */

const ZOOM = { step: 1.4, least: 0.02, most: 60 };
const MARGIN = 16;
/** @type {Record<string, [number, number]>} */
const PANS = { ArrowLeft: [40, 0], ArrowRight: [-40, 0], ArrowUp: [0, 40], ArrowDown: [0, -40] };
/** @type {Record<Mode, string>} */
const NOTES = {
  picture: "Drag a dot to move an edge, or choose a label to retype it. Orange dots mark doubtful cells.",
  redrawn: "Each cell in the colour of the value that was read. It should look like the picture.",
  difference: "Black is where the redrawing matches the picture. Differences are four times as bright.",
};

export class Viewer {
  /** @type {Scene | null} */
  scene = null;
  /** @type {View} */
  view = { left: 0, top: 0, zoom: 1 };
  /** @type {Mode} */
  mode = "picture";
  /** @type {CanvasImageSource | null} */
  backdrop = null;
  /** @type {Place | null} */
  current = null;
  /** Whether the view is still the one that fits, and so follows the window's size. */
  isFitted = true;
  /** @type {Map<number, { x: number, y: number }>} */
  pointers = new Map();

  /**
   * @param {HTMLElement} pane
   * @param {Events} events
   */
  constructor(pane, events) {
    this.events = events;
    this.canvas = find("canvas", HTMLCanvasElement, pane);
    this.handles = new Handles(find("#handles"), this);
    new ResizeObserver(() => (this.isFitted ? this.fit() : this.draw())).observe(pane);
    // Focusing a handle that is out of view would scroll the pane.
    pane.addEventListener("scroll", () => {
      this.pan(-pane.scrollLeft, -pane.scrollTop);
      pane.scrollTo(0, 0);
    });
    this.listenToButtons();
    this.listenToPointers();
  }

  listenToButtons() {
    find("#zoom-in").addEventListener("click", () => this.zoom(ZOOM.step));
    find("#zoom-out").addEventListener("click", () => this.zoom(1 / ZOOM.step));
    find("#zoom-fit").addEventListener("click", () => this.fit());
    find(".switch").addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement) this.mode = /** @type {Mode} */ (target.value);
      if (this.scene) this.show(this.scene, false);
    });
    this.canvas.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey) return;
      if (PANS[event.key]) this.pan(...PANS[event.key]);
      else if (["+", "=", "-"].includes(event.key)) this.zoom(event.key === "-" ? 1 / ZOOM.step : ZOOM.step);
      else return;
      event.preventDefault();
    });
  }

  listenToPointers() {
    const { canvas, pointers } = this;
    canvas.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.zoom(ZOOM.step ** Math.max(-1, Math.min(-event.deltaY / 100, 1)), event.offsetX, event.offsetY);
      },
      { passive: false },
    );
    canvas.addEventListener("pointerdown", ({ pointerId, offsetX: x, offsetY: y }) => {
      canvas.setPointerCapture(pointerId);
      pointers.set(pointerId, { x, y });
      this.events.point(this.cellAt(x, y));
    });
    canvas.addEventListener("lostpointercapture", ({ pointerId }) => pointers.delete(pointerId));
    canvas.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && this.events.point(null));
    canvas.addEventListener("pointermove", ({ pointerId, offsetX: x, offsetY: y }) => {
      const before = pointers.get(pointerId);
      if (!before) return this.events.point(this.cellAt(x, y));
      const other = [...pointers.values()].find((pointer) => pointer !== before);
      pointers.set(pointerId, { x, y });
      if (!other) return this.pan(x - before.x, y - before.y);
      const spread = Math.hypot(x - other.x, y - other.y) / Math.hypot(before.x - other.x, before.y - other.y);
      if (Number.isFinite(spread)) this.zoom(spread, other.x, other.y);
    });
  }

  /**
   * @param {Scene} scene
   * @param {boolean} isNew Whether it is another heatmap, and not a correction of the last.
   */
  show(scene, isNew) {
    [this.scene, this.backdrop, this.current] = [scene, backdrop(scene, this.mode), null];
    find("#view-note").textContent = NOTES[scene.table ? this.mode : "picture"];
    this.handles.showLabels();
    if (isNew) this.fit();
    else this.draw();
  }

  /** @param {Place | null} place */
  point(place) {
    this.current = place;
    this.draw();
  }

  /** Shows the whole picture, or the heatmap and its surroundings if it is a small part of a page. */
  fit() {
    if (!this.scene) return;
    const { picture, box, bar } = this.scene;
    /** @type {number[]} */
    let area = [0, 0, picture.width, picture.height];
    if (box && 6 * (box[2] - box[0]) * (box[3] - box[1]) < picture.width * picture.height) {
      const around = 0.2 * Math.max(box[2] - box[0], box[3] - box[1]);
      area = box.map((at, edge) =>
        edge < 2 ? Math.min(at, bar?.[edge] ?? at) - around : Math.max(at, bar?.[edge] ?? at) + around,
      );
    }
    const [[x0, y0, x1, y1], { clientWidth: width, clientHeight: height }] = [area, this.canvas];
    const zoom = Math.max(ZOOM.least, Math.min((width - 2 * MARGIN) / (x1 - x0), (height - 2 * MARGIN) / (y1 - y0)));
    this.view = { zoom, left: (width - zoom * (x0 + x1)) / 2, top: (height - zoom * (y0 + y1)) / 2 };
    this.isFitted = true;
    this.draw();
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.view.left += right;
    this.view.top += down;
    this.isFitted = false;
    this.draw();
  }

  /**
   * Zooms about a point of the viewer.
   * @param {number} factor
   */
  zoom(factor, x = this.canvas.clientWidth / 2, y = this.canvas.clientHeight / 2) {
    const { left, top, zoom } = this.view;
    this.view.zoom = Math.max(ZOOM.least, Math.min(zoom * factor, ZOOM.most));
    const grown = this.view.zoom / zoom - 1;
    this.pan((left - x) * grown, (top - y) * grown);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Place | null}
   */
  cellAt(x, y) {
    const { left, top, zoom } = this.view;
    const index = (/** @type {number[][]} */ edges, /** @type {number} */ at) =>
      edges.findIndex(([from, to]) => from <= at && at < to);
    const { row_edges: rows = [], col_edges: cols = [] } = this.scene?.layout ?? {};
    const [row, col] = [index(rows, (y - top) / zoom), index(cols, (x - left) / zoom)];
    return row < 0 || col < 0 ? null : { row, col };
  }

  draw() {
    const { canvas, scene, view } = this;
    const pen = canvas.getContext("2d");
    if (!pen || !scene || !this.backdrop) return;
    [canvas.width, canvas.height] = [canvas.clientWidth, canvas.clientHeight].map((side) => side * devicePixelRatio);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.imageSmoothingEnabled = view.zoom < 2;
    pen.imageSmoothingQuality = "high";
    pen.drawImage(
      this.backdrop,
      view.left,
      view.top,
      view.zoom * scene.picture.width,
      view.zoom * scene.picture.height,
    );
    paintFindings(pen, scene, view, { lines: this.mode === "picture", current: this.current });
    this.handles.place();
  }
}
