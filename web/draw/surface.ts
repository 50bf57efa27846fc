/** What marks are drawn on, and the strokes that they share. */

import type { Point } from "../play/player";
import { css, type Rgb, type Theme } from "./colours";
import type { Projection } from "./projection";

export interface Surface {
  context: CanvasRenderingContext2D;
  projection: Projection;
  theme: Theme;
}

export function stroke(context: CanvasRenderingContext2D, style: string, width: number): void {
  context.strokeStyle = style;
  context.lineWidth = width;
  context.stroke();
}

/** Readable on top of any other mark. */
export function outlinedText(context: CanvasRenderingContext2D, text: string, at: Point, ink: Rgb, paper: Rgb): void {
  context.setLineDash([]);
  Object.assign(context, { strokeStyle: css(paper), fillStyle: css(ink), lineWidth: 6, lineJoin: "round" });
  context.strokeText(text, ...at);
  context.fillText(text, ...at);
}
