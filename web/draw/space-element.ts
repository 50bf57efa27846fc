/** `<neuroid-space>`: one coordinate space on a canvas, sharp at any size and pixel ratio. */

import { html, type TemplateResult } from "lit";
import type { Raster, Space } from "../generated/protocol";
import { nextFrame } from "../play/loop";
import { drawAxes, drawReadout } from "./axes";
import type { Theme } from "./colours";
import { type Controller, Gestures } from "./gestures";
import { drawMark, drawSpan } from "./marks";
import { Projection } from "./projection";
import { RasterPainter } from "./raster";

/** The most that iOS allows. */
const LARGEST_CANVAS = 4096;

export interface Drawing {
  space: Space;
  theme: Theme;
  /** Without one, the picture is decoration. */
  label?: string;
  controller?: Controller;
}

/** A raster on its own, as a small picture. */
export function picture(raster: Raster, theme: Theme): TemplateResult {
  const axis = { from: 0, to: 1, label: null, log: false, names: [] };
  const marks = [{ kind: "raster" as const, ...raster }];
  const space = { x: axis, y: axis, aspect: raster.columns / raster.rows, marks, tools: [], cursor: null, key: null };
  return html`<neuroid-space .drawing=${{ space, theme } satisfies Drawing}></neuroid-space>`;
}

/** Most panels and cards stay as they are from one frame to the next. */
function isSame(a: unknown, b: unknown): boolean {
  if (a instanceof Uint8Array && b instanceof Uint8Array) {
    let index = 0;
    while (index < a.length && a[index] === b[index]) index++;
    return index === a.length && index === b.length;
  }
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return a === b;
  const entries = Object.entries(a);
  return entries.length === Object.keys(b).length && entries.every(([key, item]) => isSame(item, Reflect.get(b, key)));
}

export class SpaceElement extends HTMLElement {
  readonly #canvas = document.createElement("canvas");
  readonly #painters: RasterPainter[] = [];
  readonly #gestures = new Gestures(this.#canvas, () => ({
    projection: this.#projection,
    controller: this.#drawing?.controller,
    redraw: () => nextFrame(this.#draw),
  }));
  readonly #resizes = new ResizeObserver(() => {
    this.#size = [this.#canvas.clientWidth, this.#canvas.clientHeight];
    this.#draw();
  });
  #size: [number, number] = [0, 0];
  #drawing: Drawing | undefined;
  #projection: Projection | undefined;
  #readoutColumn: number | undefined;

  constructor() {
    super();
    const readOut = (column?: number) => {
      this.#readoutColumn = column;
      if (!this.#drawing?.space.cursor) nextFrame(this.#draw);
    };
    this.#canvas.addEventListener("pointermove", (event) => readOut(this.#gestures.pixel(event)[0]));
    this.#canvas.addEventListener("pointerleave", () => readOut());
  }

  set drawing(drawing: Drawing) {
    const last = this.#drawing;
    this.#drawing = drawing;
    const isOperable = Boolean(drawing.controller && drawing.space.cursor);
    if (!last || last.label !== drawing.label || isOperable !== this.#canvas.hasAttribute("tabindex")) {
      const keys = ". Arrow keys move the cursor, Enter applies the tool, and Shift with arrows drags.";
      this.#canvas.setAttribute("role", isOperable ? "application" : "img");
      this.#canvas.setAttribute("aria-label", `${drawing.label ?? ""}${isOperable ? keys : ""}`);
      this.#canvas.setAttribute("aria-hidden", String(!drawing.label));
      if (isOperable) this.#canvas.tabIndex = 0;
      else this.#canvas.removeAttribute("tabindex");
    }
    if (drawing.theme !== last?.theme || !isSame(drawing.space, last.space)) this.#draw();
  }

  connectedCallback(): void {
    this.append(this.#canvas);
    try {
      // This box also changes with the pixel ratio. Safari does not have it.
      this.#resizes.observe(this.#canvas, { box: "device-pixel-content-box" });
    } catch {
      this.#resizes.observe(this.#canvas);
    }
  }

  disconnectedCallback(): void {
    this.#gestures.cancel();
    this.#resizes.disconnect();
    this.#size = [0, 0];
  }

  readonly #draw = (): void => {
    const [width, height] = this.#size;
    const context = width > 0 && height > 0 && this.#canvas.getContext("2d");
    if (!context || !this.#drawing) return;
    const { space, theme } = this.#drawing;
    const ratio = Math.min(devicePixelRatio, LARGEST_CANVAS / Math.max(width, height));
    const pixels = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
    if (this.#canvas.width !== pixels.width || this.#canvas.height !== pixels.height)
      Object.assign(this.#canvas, pixels);
    context.setTransform(pixels.width / width, 0, 0, pixels.height / height, 0, 0);
    context.clearRect(0, 0, width, height);
    if (space.marks.length > 1 || space.x.label !== null) {
      Object.assign(context, { font: "11px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
    }

    const projection = new Projection(space, width, height);
    const surface = { context, projection, theme };
    let [rasters, isCalmed] = [0, false];
    drawAxes(surface);
    for (const mark of space.marks) {
      if (mark.kind !== "raster") {
        drawMark(surface, mark);
        continue;
      }
      const painter = this.#painters[rasters] ?? new RasterPainter();
      this.#painters[rasters++] = painter;
      if (painter.paint(context, mark, mark.area ? projection.area(mark.area) : projection.box, theme)) isCalmed = true;
    }
    if (this.#readoutColumn !== undefined && !space.cursor) drawReadout(surface, this.#readoutColumn);
    if (this.#gestures.span) drawSpan(surface, this.#gestures.span);
    this.#projection = projection;
    this.toggleAttribute("calmed", isCalmed);
    if (isCalmed) nextFrame(this.#draw);
  };
}
