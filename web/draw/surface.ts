/** What marks are drawn on, and the strokes that they share. */

import type { Point } from "../play/player";
import { css, type Rgb, type Theme } from "./colours";
import type { Pen } from "./pen";
import type { Projection } from "./projection";

export interface Surface {
  context: Pen;
  projection: Projection;
  theme: Theme;
}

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
