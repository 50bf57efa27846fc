/** What a press at some pixel would take hold of, and the edit that dragging it makes. */

import { least } from "d3-array";
import type { Edit } from "../engine/edit";
import type { Mark, Tool } from "../generated/protocol";
import type { Point } from "../play/player";
import { linkPaths } from "./net-marks";
import { doubles, type Projection } from "./projection";

export interface Target {
  /** A brush acts at once, a handle or link when it is moved, and a span when it has both its ends. */
  kind: "brush" | "span" | "handle" | "link";
  distance: number;
  item?: number;
  edit(path: Point[], rise: number): Edit;
}

const LINK_REACH = 7;
const WEIGHT_PER_PIXEL = 0.02;

export const apart = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const alongPath = (act: string, item?: number) => (path: Point[]) => ({ act, item, path: path.flat() });

function distanceToSegment(pixel: Point, [from = pixel, to = from]: Point[]): number {
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const along = ((pixel[0] - from[0]) * across + (pixel[1] - from[1]) * down) / (across ** 2 + down ** 2 || 1);
  const share = Math.max(0, Math.min(1, along));
  return apart(pixel, [from[0] + share * across, from[1] + share * down]);
}

function handles(mark: Mark, projection: Projection, pixel: Point): Target[] {
  if ((mark.kind === "points" || mark.kind === "units") && mark.grab) {
    const radius = mark.kind === "units" ? projection.length(mark.radius) : mark.radius;
    const distance = Math.min(...projection.pixels(mark.points).map((point) => apart(point, pixel))) - radius;
    return distance <= 4 ? [{ kind: "handle", distance, edit: alongPath(mark.grab) }] : [];
  }
  if (mark.kind !== "links" || !mark.scrub) return [];
  const [act, paths] = [mark.scrub, linkPaths(mark, projection)];
  return [...doubles(mark.values)].flatMap((weight, index) => {
    const [path = [], item] = [paths[index], mark.items[index]];
    const distance = Math.min(...path.slice(1).map((_, piece) => distanceToSegment(pixel, path.slice(piece))));
    const edit = (_: Point[], rise: number) => ({
      act,
      item,
      value: Number((weight + rise * WEIGHT_PER_PIXEL).toFixed(2)),
    });
    return distance <= LINK_REACH ? [{ kind: "link", distance, item, edit }] : [];
  });
}

export function targetAt(pixel: Point, projection: Projection, tool: Tool | undefined): Target | undefined {
  const candidates = projection.space.marks.flatMap((mark) => handles(mark, projection, pixel));
  const near = least(candidates, (target) => target.distance);
  if (!tool || (near && !tool.forceful)) return near;
  return { kind: tool.spans ? "span" : "brush", distance: 0, edit: alongPath(tool.act, tool.item ?? near?.item) };
}
