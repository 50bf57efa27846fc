/** The dots that show sign without colour. */

import type { Bounds } from "./geometry";
import type { Pen } from "./pen";
import { newContext, stroke } from "./surface";

const STIPPLE = { pitch: 6, dot: 1.4 };
const patterns = new Map<string, CanvasPattern | string>();

/** One dot in a tile of the canvas's own pixels, which repeats. */
function dotPattern(context: CanvasRenderingContext2D, style: string): CanvasPattern | string {
  const { pitch, dot } = STIPPLE;
  const side = Math.max(1, Math.round(pitch * context.getTransform().a));
  const key = `${side} ${style}`;
  let pattern = patterns.get(key);
  if (!pattern) {
    const tile = newContext(side, 2 * side);
    tile.scale(side / pitch, side / pitch);
    tile.fillStyle = style;
    for (const [x, y] of [
      [0.5, 0.5],
      [0.5 + pitch / 2, 0.5 + pitch],
    ] as const)
      tile.fillRect(x + 1 - dot / 2, y + 1 - dot / 2, dot, dot);
    pattern = context.createPattern(tile.canvas, "repeat") ?? style;
    if (typeof pattern !== "string") pattern.setTransform(new DOMMatrix().translate(-1, -1).scale(pitch / side));
    patterns.set(key, pattern);
  }
  return pattern;
}

/** Dots the places that are negative. */
export function stipple(
  context: Pen,
  [left, top, right, bottom]: Bounds,
  style: string,
  isNegative: (x: number, y: number) => boolean,
): void {
  const { pitch, dot } = STIPPLE;
  const first = (edge: number, shift: number) => pitch * Math.ceil((edge - shift) / pitch) + shift;
  // Each run of dots is one dashed line. A canvas fills a strip with a pattern four times as fast.
  const isCanvas = context instanceof CanvasRenderingContext2D;
  if (isCanvas) context.fillStyle = dotPattern(context, style);
  context.beginPath();
  for (let y = first(top, 0.5); y < bottom; y += pitch) {
    let from: number | undefined;
    for (
      let x = first(left, y % (2 * pitch) < pitch ? 0.5 : 0.5 + pitch / 2);
      x < right || from !== undefined;
      x += pitch
    ) {
      if (x < right && isNegative(x, y)) from ??= x;
      else if (from !== undefined) {
        if (isCanvas) context.fillRect(from - 1.5, y - 1.5, x - pitch - from + 3, 3);
        else {
          context.moveTo(from - dot / 2, y);
          context.lineTo(x - pitch + dot, y);
        }
        from = undefined;
      }
    }
  }
  context.setLineDash([dot, pitch - dot]);
  stroke(context, style, dot);
  context.setLineDash([]);
}
