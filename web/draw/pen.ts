/** The part of a canvas's interface that marks are drawn with, so that other things can stand in for a canvas. */

import type { Point } from "../play/player";
import { type Bounds, boundsOf } from "./geometry";

const STYLE = {
  fillStyle: "" as CanvasFillStrokeStyles["fillStyle"],
  strokeStyle: "" as CanvasFillStrokeStyles["strokeStyle"],
  lineWidth: 1,
  lineCap: "butt" as CanvasLineCap,
  lineJoin: "miter" as CanvasLineJoin,
  font: "",
  textAlign: "left" as CanvasTextAlign,
  imageSmoothingEnabled: true,
};

export type Pen = typeof STYLE & {
  save(): void;
  restore(): void;
  getTransform(): { a: number };
  setLineDash(dashes: number[]): void;
  beginPath(): void;
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  closePath(): void;
  /** Only ever a whole circle. */
  arc(x: number, y: number, radius: number, from: number, to: number): void;
  rect(x: number, y: number, width: number, height: number): void;
  /** Only ever to a `rect`. */
  clip(): void;
  fill(): void;
  stroke(): void;
  fillRect(x: number, y: number, width: number, height: number): void;
  fillText(text: string, x: number, y: number, widest?: number): void;
  strokeText(text: string, x: number, y: number): void;
};

export type RasterPen = Pen & {
  roundRect(x: number, y: number, width: number, height: number, radius: number): void;
  drawImage(image: HTMLCanvasElement, x: number, y: number, width: number, height: number): void;
};

/** A polyline, which may stand for a circle or a rounded box. */
export interface Outline {
  points: Point[];
  circle?: { centre: Point; radius: number };
  rounding?: number;
  isClosed?: boolean;
}

/** Keeps the style and the path as a canvas does, and leaves what filling and stroking mean to its subclass. */
export abstract class Tracer {
  fillStyle = STYLE.fillStyle;
  strokeStyle = STYLE.strokeStyle;
  lineWidth = STYLE.lineWidth;
  lineCap = STYLE.lineCap;
  lineJoin = STYLE.lineJoin;
  font = STYLE.font;
  textAlign = STYLE.textAlign;
  imageSmoothingEnabled = STYLE.imageSmoothingEnabled;
  protected dashes: number[] = [];
  /** Left, top, right and bottom. */
  protected bounds: Bounds = [-1e6, -1e6, 1e6, 1e6];
  protected path: Outline[] = [];
  readonly #saved: object[] = [];

  abstract fill(): void;

  protected get fontSize(): number {
    return Number(/([\d.]+)px/.exec(this.font)?.[1]);
  }

  save(): void {
    const keys = [...Object.keys(STYLE), "dashes", "bounds"];
    this.#saved.push(Object.fromEntries(keys.map((key) => [key, Reflect.get(this, key)])));
  }

  restore(): void {
    Object.assign(this, this.#saved.pop());
  }

  getTransform(): { a: number } {
    return { a: 2 };
  }

  setLineDash(dashes: number[]): void {
    this.dashes = dashes;
  }

  beginPath(): void {
    this.path = [];
  }

  moveTo(x: number, y: number): void {
    this.path.push({ points: [] });
    this.lineTo(x, y);
  }

  lineTo(x: number, y: number): void {
    if (this.path.length === 0) this.path.push({ points: [] });
    if (Number.isFinite(x + y)) this.path.at(-1)?.points.push([x, y]);
  }

  closePath(): void {
    const outline = this.path.at(-1);
    if (outline) outline.isClosed = true;
  }

  arc(x: number, y: number, radius: number): void {
    this.path.push({ points: [], circle: { centre: [x, y], radius } });
  }

  roundRect(x: number, y: number, width: number, height: number, rounding: number): void {
    const [right, bottom] = [x + width, y + height];
    const points: Point[] = [
      [x, y],
      [right, y],
      [right, bottom],
      [x, bottom],
    ];
    if (Number.isFinite(right + bottom)) this.path.push({ points, rounding, isClosed: true });
  }

  rect(x: number, y: number, width: number, height: number): void {
    this.roundRect(x, y, width, height, 0);
  }

  clip(): void {
    const [[a, b, c, d], [left, top, right, bottom]] = [this.bounds, boundsOf(this.path[0]?.points ?? [])];
    this.bounds = [Math.max(a, left), Math.max(b, top), Math.min(c, right), Math.min(d, bottom)];
  }

  fillRect(x: number, y: number, width: number, height: number): void {
    const kept = this.path;
    this.beginPath();
    this.rect(x, y, width, height);
    this.fill();
    this.path = kept;
  }
}
