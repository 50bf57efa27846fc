/** Turns pointer and keyboard input on a panel into edits. Both take the same path: begin, extend, end. */

import type { Edit } from "../engine/edit";
import type { Tool } from "../generated/protocol";
import type { Point } from "../play/player";
import type { Projection } from "./projection";
import { apart, type Target, targetAt } from "./targets";

export interface Controller {
  tool: Tool | undefined;
  /** Without this, the panel can only be inspected. */
  isEditable: boolean;
  /** Returns whether the edit was accepted. */
  edit(edit: Edit, amends: boolean): boolean;
  hold(held: boolean): void;
  /** Input can come faster than frames, and must meet what the last edit left. */
  flush(): void;
  point(point: Point | undefined, byKeyboard: boolean): void;
}

export interface Panel {
  projection?: Projection;
  controller?: Controller;
  redraw(): void;
}

interface Gesture {
  target: Target;
  path: Point[];
  first: Point;
  last: Point;
  hasActed: boolean;
  isTyped: boolean;
}

const CURSORS = { brush: "crosshair", span: "crosshair", handle: "grab", link: "ns-resize" };
const SMALLEST_MOVE = 2;
/** A press that moves less than this is a tap. */
const SMALLEST_DRAG = 8;
/** The lab's limit for one action. A longer stroke goes on as a new one. */
const MOST_POINTS = 4096;
const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Gestures {
  readonly #canvas: HTMLCanvasElement;
  readonly #panel: () => Panel;
  #gesture: Gesture | undefined;
  /** A span that has had its first tap. */
  #begun: Gesture | undefined;
  /** What is inspected while the pointer is elsewhere, and where the keyboard acts. */
  #pinned: Point | undefined;

  constructor(canvas: HTMLCanvasElement, panel: () => Panel) {
    this.#canvas = canvas;
    this.#panel = panel;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerleave", () => this.#point(this.#pinned));
    canvas.addEventListener("keydown", (event) => this.#key(event));
    canvas.addEventListener("keyup", (event) => event.key === "Shift" && this.#finish());
    canvas.addEventListener("pointerup", () => this.#finish());
    canvas.addEventListener("lostpointercapture", () => this.end());
    canvas.addEventListener("blur", () => this.cancel());
    // Only a touch that has begun a gesture keeps the page from scrolling.
    canvas.addEventListener("touchstart", (event) => this.#gesture && event.preventDefault(), { passive: false });
  }

  /** Holds under any CSS transform that only scales, as slide decks apply. */
  pixel(event: PointerEvent): Point {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    const { clientWidth, clientHeight } = this.#canvas;
    return [((event.clientX - left) * clientWidth) / width, ((event.clientY - top) * clientHeight) / height];
  }

  /** The pixels between which a span is being drawn. */
  get span(): [Point, Point] | undefined {
    const gesture = this.#gesture?.target.kind === "span" ? this.#gesture : undefined;
    const [from, to] = [this.#begun ?? gesture, gesture ?? this.#begun];
    return from && to && [from.first, to.last];
  }

  cancel(): void {
    this.#begun = undefined;
    this.end();
  }

  end(): void {
    if (this.#gesture) this.#panel().controller?.hold(false);
    this.#gesture = undefined;
    this.#panel().redraw();
  }

  #finish(): void {
    const [gesture, begun] = [this.#gesture, this.#begun];
    if (!gesture) return;
    const isTap = apart(gesture.first, gesture.last) < SMALLEST_DRAG;
    const { kind } = gesture.target;
    this.#begun = kind === "span" && isTap && !begun ? gesture : undefined;
    if (kind === "span" && !this.#begun) {
      this.#act({
        ...gesture,
        path: [...(isTap && begun ? begun : gesture).path.slice(0, 1), ...gesture.path.slice(-1)],
      });
    }
    // What was touched stays inspected, but the end of a stroke is nowhere in particular.
    if (kind !== "link")
      this.#pinned = kind === "brush" && !isTap && !gesture.isTyped ? undefined : gesture.path.at(-1);
    this.end();
  }

  #target(pixel: Point): Target | undefined {
    const { projection, controller } = this.#panel();
    return projection?.contains(pixel) && controller?.isEditable
      ? targetAt(pixel, projection, controller.tool)
      : undefined;
  }

  #point(point: Point | undefined, byKeyboard = false): void {
    const { projection, controller } = this.#panel();
    if (projection?.space.cursor) controller?.point(point, byKeyboard);
  }

  #begin(pixel: Point, point: Point, isTyped = false): void {
    const target = this.#target(pixel);
    if (!target) return;
    this.#gesture = { target, path: [point], first: pixel, last: pixel, hasActed: false, isTyped };
    this.#panel().controller?.hold(true);
    if (target.kind === "brush") this.#act(this.#gesture);
  }

  #extend(pixel: Point, point: Point): void {
    const gesture = this.#gesture;
    if (!gesture) return;
    if (gesture.path.length === MOST_POINTS) Object.assign(gesture, { path: gesture.path.slice(-1), hasActed: false });
    gesture.path.push(point);
    gesture.last = pixel;
    if (gesture.target.kind === "span") this.#panel().redraw();
    else this.#act(gesture);
  }

  #act(gesture: Gesture): void {
    const edit = gesture.target.edit(gesture.path, gesture.first[1] - gesture.last[1]);
    if (this.#panel().controller?.edit(edit, gesture.hasActed)) gesture.hasActed = true;
  }

  #press(event: PointerEvent): void {
    this.#panel().controller?.flush();
    const [{ projection }, pixel] = [this.#panel(), this.pixel(event)];
    if (!event.isPrimary || event.button !== 0 || !projection?.contains(pixel)) return;
    this.end();
    this.#begin(pixel, projection.point(pixel));
    if (this.#gesture) this.#canvas.setPointerCapture(event.pointerId);
    this.#pinned = projection.point(pixel);
    this.#point(projection.point(pixel));
  }

  #move(event: PointerEvent): void {
    const [{ projection }, pixel] = [this.#panel(), this.pixel(event)];
    if (!event.isPrimary || !projection) return;
    if (!this.#gesture) {
      const target = this.#target(pixel);
      this.#canvas.style.cursor = target ? CURSORS[target.kind] : "";
      if (this.#begun) {
        this.#begun.last = pixel;
        this.#panel().redraw();
      }
    } else if (event.buttons && apart(pixel, this.#gesture.last) >= SMALLEST_MOVE) {
      this.#extend(pixel, projection.point(pixel));
    }
    // A link stays chosen while it is dragged.
    const isScrubbing = this.#gesture?.target.kind === "link";
    this.#point(projection.contains(pixel) && !isScrubbing ? projection.point(pixel) : this.#pinned);
  }

  #key(event: KeyboardEvent): void {
    this.#panel().controller?.flush();
    const [{ projection }, arrow] = [this.#panel(), ARROWS[event.key]];
    if (event.key === "Escape") this.cancel();
    const cursor = projection?.space.cursor;
    if (!projection || !cursor || event.ctrlKey || event.metaKey || !(arrow || [" ", "Enter"].includes(event.key)))
      return;
    event.preventDefault();
    const from = this.#pinned && projection.contains(projection.pixel(this.#pinned)) ? this.#pinned : cursor.start;
    if (!this.#gesture && (event.shiftKey || !arrow)) this.#begin(projection.pixel(from), from, true);
    const [across = 0, down = 0] = arrow?.map((sign) => sign * (event.altKey ? 10 : 1)) ?? [];
    const next: Point = [from[0] + across * cursor.step[0], from[1] + down * cursor.step[1]];
    this.#pinned = projection.contains(projection.pixel(next)) ? next : from;
    if (arrow && event.shiftKey) this.#extend(projection.pixel(this.#pinned), this.#pinned);
    else this.#finish();
    this.#point(this.#pinned, true);
  }
}
