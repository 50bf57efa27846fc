/** `<neuroid-space>`: one coordinate space on a canvas, sharp at any size and pixel ratio. */

import { html, type TemplateResult } from "lit";
import type { Raster, Space } from "../generated/protocol";
import { paintInTurn, paintSoon } from "../play/loop";
import { drawAim } from "./aim";
import { drawReadout } from "./axes";
import type { Theme } from "./colours";
import { type Controller, Gestures } from "./gestures";
import { GuardedCanvas } from "./guarded-canvas";
import { Projection } from "./projection";
import { isSame } from "./sameness";
import { spaceOf } from "./space";
import { unwatchZoom, watchZoom, zoomOf } from "./zoom";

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
  return html`<neuroid-space .drawing=${{ space: spaceOf(raster), theme } satisfies Drawing}></neuroid-space>`;
}

export class SpaceElement extends HTMLElement {
  readonly #canvas = document.createElement("canvas");
  readonly #spoken = Object.assign(document.createElement("span"), { className: "spoken" });
  readonly #gestures = new Gestures(this.#canvas, () => ({
    projection: this.#project(),
    controller: this.#drawing?.controller,
    redraw: () => this.#drawSoon(),
    say: (text) => this.#spoken.replaceChildren(text),
  }));
  readonly #resizes = new ResizeObserver(() => this.#measure());
  #isStage = false;
  #listening: AbortController | undefined;
  #size: [number, number] = [0, 0];
  #zoom = 1;
  #guarded: GuardedCanvas | undefined;
  #drawing: Drawing | undefined;
  #readoutColumn: number | undefined;

  constructor() {
    super();
    this.#spoken.setAttribute("aria-live", "polite");
    const readOut = (column?: number) => {
      this.#readoutColumn = column;
      if (!this.#drawing?.space.cursor) this.#drawSoon();
    };
    this.#canvas.addEventListener("pointermove", (event) => readOut(this.#gestures.pixel(event)[0]));
    this.#canvas.addEventListener("pointerleave", () => readOut());
  }

  set drawing(drawing: Drawing) {
    const last = this.#drawing;
    this.#drawing = drawing;
    const isOperable = Boolean(drawing.controller && drawing.space.cursor);
    if (!last || last.label !== drawing.label || isOperable !== this.#canvas.hasAttribute("tabindex")) {
      const keys =
        ". Arrow keys move the cursor, N goes to the next handle or link, Enter applies the tool, and Shift with arrows drags.";
      this.#canvas.setAttribute("role", isOperable ? "application" : "img");
      this.#canvas.setAttribute("aria-label", `${drawing.label ?? ""}${isOperable ? keys : ""}`);
      this.#canvas.setAttribute("aria-hidden", String(!drawing.label));
      if (isOperable) this.#canvas.tabIndex = 0;
      else this.#canvas.removeAttribute("tabindex");
    }
    // Printing changes the theme, and waits for no frame.
    if (drawing.theme !== last?.theme) paintInTurn(this.#draw, false);
    else if (!isSame(drawing.space, last.space)) this.#drawSoon();
  }

  /** The same drawing, a moment later. */
  show(space: Space): void {
    if (this.#drawing) this.drawing = { ...this.#drawing, space };
  }

  cancelGesture(): void {
    this.#gestures.cancel();
  }

  connectedCallback(): void {
    this.append(this.#canvas, this.#spoken);
    this.#isStage = this.closest(".stage") !== null;
    watchZoom(this, this.#followZoom);
    this.#listening = new AbortController();
    const options = { signal: this.#listening.signal };
    const followSight = (event: Event) => ("skipped" in event && event.skipped ? this.#release() : this.#measure());
    this.closest(".lab")?.addEventListener("contentvisibilityautostatechange", followSight, options);
    addEventListener("beforeprint", () => this.#measure(false), options);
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
    this.#listening?.abort();
    unwatchZoom(this.#followZoom);
    this.#size = [0, 0];
  }

  #measure(canWait = !this.#isStage): void {
    this.#size = [this.#canvas.clientWidth, this.#canvas.clientHeight];
    this.#zoom = zoomOf(this.#canvas);
    paintInTurn(this.#draw, canWait);
  }

  #project(): Projection | undefined {
    return this.#drawing && Math.min(...this.#size) > 0
      ? new Projection(this.#drawing.space, ...this.#size)
      : undefined;
  }

  #drawSoon(): void {
    paintSoon(this.#draw, !this.#isStage);
  }

  /** The pixels of canvases are most of the memory that a page of many widgets holds. */
  #release(): void {
    this.#size = [0, 0];
    this.#guarded = undefined;
    Object.assign(this.#canvas, { width: 1, height: 1 });
  }

  readonly #followZoom = (): void => {
    const zoom = zoomOf(this.#canvas);
    if (Math.abs(zoom - this.#zoom) < 1e-3) return;
    this.#zoom = zoom;
    this.#drawSoon();
  };

  readonly #draw = (): void => {
    const [[width, height], projection] = [this.#size, this.#project()];
    const context = projection && this.#canvas.getContext("2d");
    if (!context || !this.#drawing) return;
    const { space, theme } = this.#drawing;
    const ratio = Math.min(devicePixelRatio * this.#zoom, LARGEST_CANVAS / Math.max(width, height));
    const pixels = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
    if (this.#canvas.width !== pixels.width || this.#canvas.height !== pixels.height)
      Object.assign(this.#canvas, pixels);

    this.#guarded ??= new GuardedCanvas(context);
    const calming = this.#guarded.draw(projection, theme, this.#size, this.#zoom);
    const surface = { context, projection, theme };
    if (this.#readoutColumn !== undefined && !space.cursor) drawReadout(surface, this.#readoutColumn);
    drawAim(surface, this.#gestures.aim);
    if (!calming) this.removeAttribute("calmed");
    else if (calming !== this.getAttribute("calmed")) this.setAttribute("calmed", calming);
    if (calming) this.#drawSoon();
  };
}
