/** Distances and insides, in pixels. */

import type { Point } from "../play/player";

export type Bounds = [left: number, top: number, right: number, bottom: number];

export const apart = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export function boundsOf(points: Point[]): Bounds {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return [left, top, right, bottom];
}

export function distanceToSegment(x: number, y: number, from: Point, to: Point): number {
  const across = to[0] - from[0];
  const down = to[1] - from[1];
  const along = ((x - from[0]) * across + (y - from[1]) * down) / (across * across + down * down || 1);
  const share = Math.max(0, Math.min(1, along));
  return Math.sqrt((from[0] + share * across - x) ** 2 + (from[1] + share * down - y) ** 2);
}

/** By the winding number, as a canvas fills. Edges are sorted into level bands, so a point meets only a few of them. */
export function insideTest(polygon: Point[]): (x: number, y: number) => boolean {
  const [, top, , bottom] = boundsOf(polygon);
  const bands = Array.from({ length: (polygon.length >> 4) + 1 }, (): [Point, Point][] => []);
  const bandAt = (y: number) => Math.floor((bands.length * (y - top)) / (bottom - top + 1));
  polygon.forEach((to, index) => {
    const from = polygon.at(index - 1) ?? to;
    const last = bandAt(Math.max(from[1], to[1]));
    for (let band = bandAt(Math.min(from[1], to[1])); band <= last; band++) bands[band]?.push([from, to]);
  });
  return (x, y) => {
    let winding = 0;
    for (const [from, to] of bands[bandAt(y)] ?? []) {
      if (from[1] <= y !== to[1] <= y && x < from[0] + ((y - from[1]) * (to[0] - from[0])) / (to[1] - from[1]))
        winding += to[1] > y ? 1 : -1;
    }
    return winding !== 0;
  };
}
