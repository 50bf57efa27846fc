/** The dots that show sign without colour. */

import type { Bounds } from "./geometry";
import type { Pen } from "./pen";
import { newContext, stroke } from "./surface";

type Test = (x: number, y: number) => boolean;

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

/** Each row of dots on negative places, by the centres of its first and last. */
function runsIn([left, top, right, bottom]: Bounds, isNegative: Test): [from: number, to: number, y: number][] {
  const [{ pitch }, runs] = [STIPPLE, [] as [number, number, number][]];
  const first = (edge: number, shift: number) => pitch * Math.ceil((edge - shift) / pitch) + shift;
  for (let y = first(top, 0.5); y < bottom; y += pitch) {
    let run: [number, number, number] | undefined;
    for (let x = first(left, y % (2 * pitch) < pitch ? 0.5 : 0.5 + pitch / 2); x < right; x += pitch) {
      if (!isNegative(x, y)) run = undefined;
      else if (run) run[1] = x;
      else {
        run = [x, x, y];
        runs.push(run);
      }
    }
  }
  return runs;
}

/** Dots the places that are negative. */
export function stipple(context: Pen, bounds: Bounds, style: string, isNegative: Test): void {
  const [{ pitch, dot }, runs] = [STIPPLE, runsIn(bounds, isNegative)];
  // A canvas fills a strip with a pattern four times as fast as it dashes a line.
  if (context instanceof CanvasRenderingContext2D) {
    context.fillStyle = dotPattern(context, style);
    for (const [from, to, y] of runs)
      context.fillRect(from - pitch / 4, y - pitch / 4, to - from + pitch / 2, pitch / 2);
    return;
  }
  context.beginPath();
  for (const [from, to, y] of runs) {
    context.moveTo(from - dot / 2, y);
    context.lineTo(to + dot, y);
  }
  context.setLineDash([dot, pitch - dot]);
  stroke(context, style, dot);
  context.setLineDash([]);
}
