/** What marks are drawn on, and the strokes that they share. */

import type { Point } from "../play/player";
import { css, type Rgb, type Theme } from "./colours";
import type { Bounds } from "./geometry";
import type { Pen } from "./pen";
import type { Projection } from "./projection";

export interface Surface {
  context: Pen;
  projection: Projection;
  theme: Theme;
}

const STIPPLE = { pitch: 6, dot: 1.4 };
let ruler: CanvasRenderingContext2D | undefined;

export const font = (size: number) => `${size}px system-ui, sans-serif`;

/** Of a canvas that is not in the page. */
export function newContext(width: number, height: number): CanvasRenderingContext2D {
  const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  if (!context) throw new Error("There is no memory left for another picture.");
  return context;
}

export function textWidth(text: string, font: string): number {
  ruler ??= newContext(1, 1);
  ruler.font = font;
  return ruler.measureText(text).width;
}

/** Dots the places that are negative, so that sign does not depend on colour. Each run of dots is one dashed line. */
export function stipple(
  context: Pen,
  [left, top, right, bottom]: Bounds,
  style: string,
  isNegative: (x: number, y: number) => boolean,
): void {
  const { pitch, dot } = STIPPLE;
  const first = (edge: number, shift: number) => pitch * Math.ceil((edge - shift) / pitch) + shift;
  context.beginPath();
  for (let y = first(top, 0.5); y < bottom; y += pitch) {
    let runs = false;
    for (let x = first(left, y % (2 * pitch) < pitch ? 0.5 : 0.5 + pitch / 2); x < right || runs; x += pitch) {
      if (runs === (x < right && isNegative(x, y))) continue;
      if (runs) context.lineTo(x - pitch + dot, y);
      else context.moveTo(x - dot / 2, y);
      runs = !runs;
    }
  }
  context.setLineDash([dot, pitch - dot]);
  stroke(context, style, dot);
  context.setLineDash([]);
}

export function stroke(context: Pen, style: string, width: number): void {
  context.strokeStyle = style;
  context.lineWidth = width;
  context.stroke();
}

/** Readable on top of any other mark. */
export function outlinedText(context: Pen, text: string, at: Point, ink: Rgb, paper: Rgb): void {
  context.setLineDash([]);
  Object.assign(context, { strokeStyle: css(paper), fillStyle: css(ink), lineWidth: 6, lineJoin: "round" });
  context.strokeText(text, ...at);
  context.fillText(text, ...at);
}
