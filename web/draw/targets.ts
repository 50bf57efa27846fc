/** What a press at some pixel would take hold of, and the edit that dragging it makes. */

import { least, pairs } from "d3-array";
import { doubles } from "../engine/bytes";
import type { Edit } from "../engine/edit";
import type { Mark, Tool } from "../generated/protocol";
import type { Point } from "../play/player";
import { apart, distanceToSegment } from "./geometry";
import { linkPaths } from "./net-marks";
import type { Projection } from "./projection";
import { formatNumber } from "./ticks";

export interface Target {
  /** A brush acts at once, a handle or link when it is moved, and a span when it has both its ends. */
  kind: "brush" | "span" | "handle" | "link";
  item?: number;
  edit(path: Point[], rise: number): Edit;
}

/** A handle or a link. */
export interface Grip extends Target {
  /** The pixels along it: one, for a handle. */
  outline: Point[];
  /** Where the keyboard's cursor takes hold of it. */
  place: Point;
  radius: number;
  describe(): string;
}

const REACH = { handle: 4, link: 7 };
export const WEIGHT_PER_PIXEL = 0.02;

const alongPath = (act: string, item?: number) => (path: Point[]) => ({ act, item, path: path.flat() });

export const isDraggable = (mark: Mark) => Boolean("grab" in mark ? mark.grab : "scrub" in mark && mark.scrub);

function gripsOf(mark: Mark, projection: Projection): Grip[] {
  if ((mark.kind === "points" || mark.kind === "units") && mark.grab) {
    const [numbers, edit] = [doubles(mark.points), alongPath(mark.grab)];
    const radius = mark.kind === "units" ? projection.length(mark.radius) : mark.radius;
    return projection.pixels(mark.points).map((pixel, index) => {
      const place: Point = [numbers[2 * index] ?? 0, numbers[2 * index + 1] ?? 0];
      const name = mark.kind === "units" ? `Unit ${mark.labels[index] ?? ""}` : (mark.label ?? "Handle");
      const describe = () => `${name} at ${place.map((value) => formatNumber(value, 3)).join(", ")}`;
      return { kind: "handle", outline: [pixel], place, radius, edit, describe };
    });
  }
  if (mark.kind !== "links" || !mark.scrub) return [];
  const [act, values] = [mark.scrub, doubles(mark.values)];
  return linkPaths(mark, projection).map((outline, index) => {
    const [weight = 0, item] = [values[index], mark.items[index]];
    const [from = [0, 0], to = from] = outline.slice((outline.length - 1) >> 1);
    // Nearer to the unit that it feeds, so that this is the one inspected.
    const place = projection.point([0.3 * from[0] + 0.7 * to[0], 0.3 * from[1] + 0.7 * to[1]]);
    const edit = (_: Point[], rise: number) => ({
      act,
      item,
      value: Number((weight + rise * WEIGHT_PER_PIXEL).toFixed(2)),
    });
    const describe = () => `Link ${index + 1} of ${values.length}, weight ${formatNumber(weight, 3)}`;
    return { kind: "link", outline, place, radius: 0, item, edit, describe };
  });
}

/** All that can be dragged and is in view, handles first. */
export function grips(projection: Projection): Grip[] {
  const all = projection.space.marks.flatMap((mark) => gripsOf(mark, projection));
  const shown = all.filter(({ place }) => projection.contains(projection.pixel(place), REACH.link));
  return shown.sort((a, b) => Number(a.kind === "link") - Number(b.kind === "link"));
}

export function gripAt(pixel: Point, projection: Projection): Grip | undefined {
  const distance = ({ outline, radius }: Grip) =>
    Math.min(
      apart(pixel, outline[0] ?? pixel) - radius,
      ...pairs(outline, (from, to) => distanceToSegment(...pixel, from, to)),
    );
  return least(
    grips(projection).filter((grip) => distance(grip) <= (grip.kind === "link" ? REACH.link : REACH.handle)),
    distance,
  );
}

/** What acts when `near` is under the pointer and this tool is chosen. */
export function targetOf(near: Grip | undefined, tool: Tool | undefined): Target | undefined {
  if (!tool || (near && !tool.forceful)) return near;
  return { kind: tool.spans ? "span" : "brush", edit: alongPath(tool.act, tool.item ?? near?.item) };
}
