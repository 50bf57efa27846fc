/** Turns pointer and keyboard input on a panel into edits. Both take the same path: begin, extend, end. */

import type { Edit } from "../engine/edit";
import type { Tool } from "../generated/protocol";
import type { Point } from "../play/player";
import type { Aim } from "./aim";
import { apart } from "./geometry";
import type { Projection } from "./projection";
import { type Grip, gripAt, grips, type Target, targetOf, WEIGHT_PER_PIXEL } from "./targets";

export interface Controller {
  tool: Tool | undefined;
  /** Without this, the panel can only be inspected. */
  isEditable: boolean;
  isStage: boolean;
  /** Whether two taps stand for any drag, as they always do for a span. */
  dragsByTaps: boolean;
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
  /** For screen readers. */
  say(text: string): void;
}

interface Gesture {
  target: Target;
  path: Point[];
  first: Point;
  last: Point;
  hasActed: boolean;
  isTyped: boolean;
  /** Whether it acts only once it has both its ends. */
  waits: boolean;
  /** The action of the tool that was chosen. */
  tool: string | undefined;
}

/** A finger that may yet turn out to be scrolling the page. */
interface Touch {
  pixel: Point;
  pointerId: number;
  timer: number;
}

/** A finger that rests this long takes hold of what is under it, wherever a swipe would scroll. */
const LONG_PRESS_MS = 400;
const CURSORS = { brush: "crosshair", span: "crosshair", handle: "grab", link: "ns-resize" };
const SMALLEST_MOVE = 2;
/** A press that moves less than this is a tap. */
const SMALLEST_DRAG = 8;
/** The lab's limit for one action. A longer stroke goes on as a new one. */
const MAX_POINTS = 4096;
const WEIGHT_PER_KEY = 0.1;
/** Next and previous. */
const JUMPS: Record<string, number> = { n: 1, p: -1 };
const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Gestures {
  readonly #canvas: HTMLCanvasElement;
  readonly #panel: () => Panel;
  #gesture: Gesture | undefined;
  #touch: Touch | undefined;
  /** A drag that has had its first tap. */
  #firstTap: Gesture | undefined;
  /** What is inspected while the pointer is elsewhere, and where the keyboard acts. */
  #pinned: Point | undefined;
  /** Which of the grips the keyboard has jumped to. Links cross, so a place alone cannot say. */
  #jumpedTo: number | undefined;
  #showsCursor = false;

  constructor(canvas: HTMLCanvasElement, panel: () => Panel) {
    this.#canvas = canvas;
    this.#panel = panel;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerleave", () => this.#point(this.#pinned));
    canvas.addEventListener("keydown", (event) => this.#key(event));
    canvas.addEventListener("keyup", (event) => event.key === "Shift" && this.#finish());
    canvas.addEventListener("pointerup", () => {
      this.#takeTouch();
      this.#finish();
    });
    canvas.addEventListener("pointercancel", () => this.#dropTouch());
    canvas.addEventListener("contextmenu", (event) => this.#gesture && event.preventDefault());
    canvas.addEventListener("lostpointercapture", () => this.end());
    canvas.addEventListener("blur", () => {
      this.#showsCursor = false;
      this.cancel();
    });
    // Only a touch that has begun a gesture keeps the page from scrolling.
    for (const type of ["touchstart", "touchmove"]) {
      canvas.addEventListener(type, (event) => this.#gesture && event.cancelable && event.preventDefault(), {
        passive: false,
      });
    }
  }

  /** Holds under any CSS transform that only scales, as slide decks apply. */
  pixel(event: PointerEvent): Point {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    const { clientWidth, clientHeight } = this.#canvas;
    return [((event.clientX - left) * clientWidth) / width, ((event.clientY - top) * clientHeight) / height];
  }

  get aim(): Aim {
    const gesture = this.#gesture?.waits ? this.#gesture : undefined;
    const [from, to] = [this.#begun ?? gesture, gesture ?? this.#begun];
    return {
      span: from && to && { from: from.first, to: to.last, isArea: from.target.kind === "span" },
      cursor: this.#showsCursor ? this.#pinned : undefined,
      grip: this.#showsCursor ? this.#grip : undefined,
    };
  }

  /** Choosing another tool gives up the first tap. */
  get #begun(): Gesture | undefined {
    const [tap, { controller }] = [this.#firstTap, this.#panel()];
    const holds = tap?.tool === controller?.tool?.act && (tap?.target.kind === "span" || controller?.dragsByTaps);
    if (!holds || !controller?.isEditable) this.#firstTap = undefined;
    return this.#firstTap;
  }

  get #grip(): Grip | undefined {
    const { projection } = this.#panel();
    return projection && this.#jumpedTo !== undefined ? grips(projection)[this.#jumpedTo] : undefined;
  }

  cancel(): void {
    this.#firstTap = undefined;
    this.#dropTouch();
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
    this.#firstTap = gesture.waits && isTap && !begun ? gesture : undefined;
    if (gesture.waits && !this.#firstTap) {
      const start = isTap && begun ? begun : gesture;
      // A brush that is dragged all the same keeps its whole stroke.
      const path =
        start === gesture && kind === "brush" ? gesture.path : [...start.path.slice(0, 1), ...gesture.path.slice(-1)];
      this.#act({ ...start, path, last: gesture.last });
    }
    // What was touched stays inspected, but the end of a stroke is nowhere in particular.
    if (kind !== "link")
      this.#pinned = kind === "brush" && !isTap && !gesture.isTyped ? undefined : gesture.path.at(-1);
    this.end();
  }

  #target(pixel: Point, grip?: Grip): Target | undefined {
    const { projection, controller } = this.#panel();
    if (!projection || !controller?.isEditable || !(grip || projection.contains(pixel))) return undefined;
    return targetOf(grip ?? gripAt(pixel, projection), controller.tool) ?? this.#begun?.target;
  }

  #point(point: Point | undefined, byKeyboard = false): void {
    const { projection, controller } = this.#panel();
    if (projection?.space.cursor) controller?.point(point, byKeyboard);
  }

  #begin(pixel: Point, point: Point, isTyped = false): void {
    const [target, { controller }] = [this.#target(pixel, this.#grip), this.#panel()];
    if (!target || !controller) return;
    const waits = target.kind === "span" || (controller.dragsByTaps && !isTyped);
    const tool = controller.tool?.act;
    this.#gesture = { target, path: [point], first: pixel, last: pixel, hasActed: false, isTyped, waits, tool };
    controller.hold(true);
    if (target.kind === "brush" && !waits) this.#act(this.#gesture);
  }

  #extend(pixel: Point, point: Point): void {
    const gesture = this.#gesture;
    if (!gesture) return;
    if (gesture.path.length === MAX_POINTS) Object.assign(gesture, { path: gesture.path.slice(-1), hasActed: false });
    gesture.path.push(point);
    gesture.last = pixel;
    if (gesture.waits) this.#panel().redraw();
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
    [this.#jumpedTo, this.#showsCursor] = [undefined, false];
    this.end();
    const { pointerId } = event;
    if (event.pointerType === "touch" && !this.#holdsSwipe(pixel)) {
      this.#dropTouch();
      this.#touch = { pixel, pointerId, timer: window.setTimeout(() => this.#takeTouch(), LONG_PRESS_MS) };
    } else {
      this.#take(pixel, pointerId);
    }
  }

  /** A swipe scrolls the page, unless it starts on a handle, or on the stage with a brush chosen. */
  #holdsSwipe(pixel: Point): boolean {
    const { controller } = this.#panel();
    const kind = this.#target(pixel)?.kind;
    if (kind === "handle") return true;
    return kind !== undefined && kind !== "link" && controller?.isStage === true && !controller.tool?.taps;
  }

  #take(pixel: Point, pointerId: number): void {
    const { projection } = this.#panel();
    if (!projection) return;
    this.#begin(pixel, projection.point(pixel));
    if (this.#gesture) this.#canvas.setPointerCapture(pointerId);
    this.#pinned = projection.point(pixel);
    this.#point(this.#pinned);
  }

  /** The finger has been lifted where it came down, or has rested there. */
  #takeTouch(): void {
    const touch = this.#touch;
    this.#dropTouch();
    if (touch) this.#take(touch.pixel, touch.pointerId);
  }

  #dropTouch(): void {
    clearTimeout(this.#touch?.timer);
    this.#touch = undefined;
  }

  #move(event: PointerEvent): void {
    const [{ projection }, pixel] = [this.#panel(), this.pixel(event)];
    if (!event.isPrimary || !projection) return;
    if (this.#touch) {
      if (apart(pixel, this.#touch.pixel) >= SMALLEST_DRAG) this.#dropTouch();
      return;
    }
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
    const [{ projection, redraw, say }, arrow, jump] = [
      this.#panel(),
      ARROWS[event.key],
      JUMPS[event.key.toLowerCase()],
    ];
    if (event.key === "Escape") this.cancel();
    const cursor = projection?.space.cursor;
    const isOurs = arrow || jump || [" ", "Enter"].includes(event.key);
    if (!projection || !cursor || event.ctrlKey || event.metaKey || !isOurs) return;
    event.preventDefault();
    // A handle may lie on the very edge.
    const isInView = (point: Point) =>
      projection.contains(projection.pixel(point), this.#jumpedTo === undefined ? 0 : 1);
    const from = this.#pinned && isInView(this.#pinned) ? this.#pinned : cursor.start;
    this.#pinned = from;
    this.#showsCursor = true;
    if (jump) {
      this.#jump(jump, grips(projection));
    } else {
      if (!this.#gesture && (event.shiftKey || !arrow)) this.#begin(projection.pixel(from), from, true);
      const [across = 0, down = 0] = arrow?.map((sign) => sign * (event.altKey ? 10 : 1)) ?? [];
      const next: Point = [from[0] + across * cursor.step[0], from[1] + down * cursor.step[1]];
      const scrub = arrow && event.shiftKey && this.#gesture?.target.kind === "link" ? this.#gesture : undefined;
      if (!scrub && isInView(next)) this.#pinned = next;
      if (scrub)
        this.#extend([scrub.last[0], scrub.last[1] + ((down - across) * WEIGHT_PER_KEY) / WEIGHT_PER_PIXEL], from);
      else if (arrow && event.shiftKey) this.#extend(projection.pixel(this.#pinned), this.#pinned);
      else this.#finish();
      // The cursor has left the grip, unless it is dragging it.
      if (arrow && !["link", "handle"].includes(this.#gesture?.target.kind ?? "")) this.#jumpedTo = undefined;
    }
    this.#point(this.#pinned, true);
    if (this.#jumpedTo !== undefined) this.#panel().controller?.flush();
    say(this.#grip?.describe() ?? "");
    redraw();
  }

  #jump(direction: number, all: Grip[]): void {
    this.#finish();
    if (all.length === 0) return;
    this.#jumpedTo = ((this.#jumpedTo ?? (direction > 0 ? -1 : 0)) + direction + all.length) % all.length;
    this.#pinned = all[this.#jumpedTo]?.place;
  }
}
