/** Turns pointer and keyboard input on a panel into edits. Both take the same path: begin, extend, end. */

import { least } from "d3-array";
import type { Edit } from "../engine/edit";
import type { Mark, Tool } from "../generated/protocol";
import type { Point } from "../play/player";
import { linkPaths } from "./net-marks";
import { doubles, type Projection } from "./projection";

export interface Controller {
  tool: Tool | undefined;
  /** Without this, the panel can only be inspected. */
  isEditable: boolean;
  /** Returns whether the edit was accepted. */
  edit(edit: Edit, amends: boolean): boolean;
  hold(held: boolean): void;
  point(point: Point | undefined, byKeyboard: boolean): void;
}

interface Target {
  cursor: string;
  distance: number;
  /** A brush acts at once; a handle only when it is moved. */
  actsAtOnce: boolean;
  edit(path: Point[], rise: number): Edit;
}

interface Gesture {
  target: Target;
  path: Point[];
  first: Point;
  last: Point;
  hasActed: boolean;
}

const LINK_REACH = 7;
const SMALLEST_MOVE = 2;
const WEIGHT_PER_PIXEL = 0.02;
/** The lab's limit for one action. A longer stroke goes on as a new one. */
const MOST_POINTS = 4096;
const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const apart = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const alongPath = (act: string) => (path: Point[]) => ({ act, path: path.flat() });

function distanceToSegment(pixel: Point, [from = pixel, to = from]: Point[]): number {
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const along = ((pixel[0] - from[0]) * across + (pixel[1] - from[1]) * down) / (across ** 2 + down ** 2 || 1);
  const share = Math.max(0, Math.min(1, along));
  return apart(pixel, [from[0] + share * across, from[1] + share * down]);
}

function handles(mark: Mark, projection: Projection, pixel: Point): Target[] {
  if ((mark.kind === "points" || mark.kind === "units") && mark.grab) {
    const radius = mark.kind === "units" ? projection.length(mark.radius) : mark.radius;
    const distance = Math.min(...projection.pixels(mark.points).map((point) => apart(point, pixel)));
    return distance <= radius + 4 ? [{ cursor: "grab", distance, actsAtOnce: false, edit: alongPath(mark.grab) }] : [];
  }
  if (mark.kind !== "links" || !mark.scrub) return [];
  const [act, paths] = [mark.scrub, linkPaths(mark, projection)];
  return [...doubles(mark.values)].flatMap((weight, index) => {
    const path = paths[index] ?? [];
    const distance = Math.min(...path.slice(1).map((_, piece) => distanceToSegment(pixel, path.slice(piece))));
    const edit = (_: Point[], rise: number) => {
      return { act, item: mark.items[index], value: Number((weight + rise * WEIGHT_PER_PIXEL).toFixed(2)) };
    };
    return distance <= LINK_REACH ? [{ cursor: "ns-resize", distance, actsAtOnce: false, edit }] : [];
  });
}

export class Gestures {
  readonly #canvas: HTMLCanvasElement;
  readonly #panel: () => { projection?: Projection; controller?: Controller };
  #gesture: Gesture | undefined;
  /** What is inspected while the pointer is elsewhere, and where the keyboard acts. */
  #pinned: Point | undefined;

  constructor(canvas: HTMLCanvasElement, panel: () => { projection?: Projection; controller?: Controller }) {
    this.#canvas = canvas;
    this.#panel = panel;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerleave", () => this.#point(this.#pinned));
    canvas.addEventListener("keydown", (event) => this.#key(event));
    canvas.addEventListener("keyup", (event) => event.key === "Shift" && this.end());
    for (const type of ["pointerup", "lostpointercapture", "blur"]) canvas.addEventListener(type, () => this.end());
    // Only a touch that has begun a gesture keeps the page from scrolling.
    canvas.addEventListener("touchstart", (event) => this.#gesture && event.preventDefault(), { passive: false });
  }

  /** Holds under any CSS transform that only scales, as slide decks apply. */
  pixel(event: PointerEvent): Point {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    const { clientWidth, clientHeight } = this.#canvas;
    return [((event.clientX - left) * clientWidth) / width, ((event.clientY - top) * clientHeight) / height];
  }

  end(): void {
    if (this.#gesture) this.#panel().controller?.hold(false);
    this.#gesture = undefined;
  }

  #target(pixel: Point): Target | undefined {
    const { projection, controller } = this.#panel();
    if (!projection?.contains(pixel) || !controller?.isEditable) return undefined;
    const { tool } = controller;
    const near = tool?.forceful ? [] : projection.space.marks.flatMap((mark) => handles(mark, projection, pixel));
    const brush = tool && { cursor: "crosshair", distance: 0, actsAtOnce: true, edit: alongPath(tool.act) };
    return least(near, (target) => target.distance) ?? brush;
  }

  #point(point: Point | undefined, byKeyboard = false): void {
    const { projection, controller } = this.#panel();
    if (projection?.space.cursor) controller?.point(point, byKeyboard);
  }

  #begin(pixel: Point, point: Point): void {
    const target = this.#target(pixel);
    if (!target) return;
    this.#gesture = { target, path: [point], first: pixel, last: pixel, hasActed: false };
    this.#panel().controller?.hold(true);
    if (target.actsAtOnce) this.#act(this.#gesture);
  }

  #extend(pixel: Point, point: Point): void {
    const gesture = this.#gesture;
    if (!gesture) return;
    if (gesture.path.length === MOST_POINTS) Object.assign(gesture, { path: gesture.path.slice(-1), hasActed: false });
    gesture.path.push(point);
    gesture.last = pixel;
    this.#act(gesture);
  }

  #act(gesture: Gesture): void {
    const edit = gesture.target.edit(gesture.path, gesture.first[1] - gesture.last[1]);
    if (this.#panel().controller?.edit(edit, gesture.hasActed)) gesture.hasActed = true;
  }

  #press(event: PointerEvent): void {
    const [{ projection }, pixel] = [this.#panel(), this.pixel(event)];
    if (!event.isPrimary || event.button !== 0 || !projection?.contains(pixel)) return;
    this.end();
    this.#begin(pixel, projection.point(pixel));
    if (this.#gesture) this.#canvas.setPointerCapture(event.pointerId);
    this.#pinned = this.#gesture?.target.actsAtOnce ? undefined : projection.point(pixel);
    this.#point(projection.point(pixel));
  }

  #move(event: PointerEvent): void {
    const [{ projection }, pixel] = [this.#panel(), this.pixel(event)];
    if (!event.isPrimary || !projection) return;
    if (!this.#gesture) this.#canvas.style.cursor = this.#target(pixel)?.cursor ?? "";
    else if (event.buttons && apart(pixel, this.#gesture.last) >= SMALLEST_MOVE)
      this.#extend(pixel, projection.point(pixel));
    // A link stays chosen while it is dragged.
    const isScrubbing = this.#gesture?.target.cursor === "ns-resize";
    this.#point(projection.contains(pixel) && !isScrubbing ? projection.point(pixel) : this.#pinned);
  }

  #key(event: KeyboardEvent): void {
    const [{ projection }, arrow] = [this.#panel(), ARROWS[event.key]];
    const cursor = projection?.space.cursor;
    if (!projection || !cursor || event.ctrlKey || event.metaKey || !(arrow || [" ", "Enter"].includes(event.key)))
      return;
    event.preventDefault();
    const from = this.#pinned && projection.contains(projection.pixel(this.#pinned)) ? this.#pinned : cursor.start;
    if (!this.#gesture && (event.shiftKey || !arrow)) this.#begin(projection.pixel(from), from);
    const [across = 0, down = 0] = arrow?.map((sign) => sign * (event.altKey ? 10 : 1)) ?? [];
    const next: Point = [from[0] + across * cursor.step[0], from[1] + down * cursor.step[1]];
    this.#pinned = projection.contains(projection.pixel(next)) ? next : from;
    if (arrow && event.shiftKey) this.#extend(projection.pixel(this.#pinned), this.#pinned);
    else this.end();
    this.#point(this.#pinned, true);
  }
}
