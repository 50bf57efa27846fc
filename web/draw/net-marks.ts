/** Draws units and the links between them. */

import { mean } from "d3-array";
import { doubles } from "../engine/bytes";
import type { Links, Units } from "../generated/protocol";
import type { Point } from "../play/player";
import { css, mix, type Rgb } from "./colours";
import type { Projection } from "./projection";
import { font, outlinedText, type Surface, stroke } from "./surface";

const CURVE_PIECES = 12;
/** How far an arrow bows out, as a share of its length, so that it clears the one that comes back. */
const BOW = 0.13;
/** Among more arrows than this, there is no free room to look for. */
const MAX_AVOIDED = 40;

/** Each link as the pixels along it, for drawing and for picking. */
export function linkPaths({ ends, arrows }: Links, projection: Projection): Point[][] {
  const pixels = projection.pixels(ends);
  const radius = projection.length(arrows ?? 0);
  const along = (place: (share: number) => Point) =>
    Array.from({ length: CURVE_PIECES + 1 }, (_, piece) => place(piece / CURVE_PIECES));
  const pairs = Array.from({ length: pixels.length / 2 }, (_, index) => pixels.slice(2 * index, 2 * index + 2));
  const few = arrows !== null && pairs.length <= MAX_AVOIDED ? new Set(pairs.map(String)) : undefined;
  const centre = [0, 1].map((axis) => (few ? (mean(pixels, (pixel) => pixel[axis]) ?? 0) : 0)) as Point;
  return pairs.map(([from = [0, 0], to = from]) => {
    if (arrows === null) return [from, to];
    const [across, down] = [to[0] - from[0], to[1] - from[1]];
    if (across === 0 && down === 0) {
      const angle = (share: number) => 0.95 + share * (2 * Math.PI - 2.05);
      return along((share) => [
        from[0] - 0.62 * radius * Math.sin(angle(share)),
        from[1] - radius * (1.25 - 0.62 * Math.cos(angle(share))),
      ]);
    }
    const margin = Math.min(0.45, (radius + 1) / Math.hypot(across, down));
    // An arrow without one that comes back may bow either way, and keeps clear of the units in the middle.
    const bowsInward =
      (centre[0] - from[0]) * down - (centre[1] - from[1]) * across > radius * Math.hypot(across, down);
    const side = bowsInward && few && !few.has(String([to, from])) ? -1 : 1;
    return along((share) => {
      const gone = margin + share * (1 - 2 * margin);
      const bow = 2 * side * BOW * gone * (1 - gone);
      return [from[0] + gone * across + bow * down, from[1] + gone * down - bow * across];
    });
  });
}

/** Width shows a weight's size. Negative ones are dashed, so that sign does not depend on colour. */
export function drawLinks({ context, projection, theme }: Surface, links: Links): void {
  const [paths, ends, hasArrows] = [linkPaths(links, projection), doubles(links.ends), links.arrows !== null];
  doubles(links.values).forEach((weight, index) => {
    const [path = [], strength] = [paths[index], Math.tanh(Math.abs(weight) / links.strong)];
    const colour = weight < 0 ? theme.negative : theme.positive;
    const [style, width] = [css(colour, (hasArrows ? 0.4 : 0.16) + 0.6 * strength), 0.6 + 2.4 * strength];
    context.beginPath();
    for (const [x, y] of hasArrows ? path.slice(0, -1) : path) context.lineTo(x, y);
    context.setLineDash(weight < 0 ? [6, 2.5] : []);
    const [before, tip, middle] = [path.at(-2), path.at(-1), path[path.length >> 1]];
    if (!hasArrows || !before || !tip || !middle) {
      stroke(context, style, width);
      return;
    }
    const angle = Math.atan2(tip[1] - before[1], tip[0] - before[0]);
    const back = (length: number, turn: number): Point => [
      tip[0] - length * Math.cos(angle + turn),
      tip[1] - length * Math.sin(angle + turn),
    ];
    const head = Math.min(6 + 1.6 * width, projection.length(links.arrows ?? 0));
    context.lineTo(...back(0.8 * head, 0));
    stroke(context, style, width);
    context.beginPath();
    for (const corner of [tip, back(head, 0.42), back(head, -0.42)]) context.lineTo(...corner);
    context.fillStyle = style;
    context.fill();
    const isLoop = ends[4 * index] === ends[4 * index + 2] && ends[4 * index + 1] === ends[4 * index + 3];
    const at: Point = [middle[0], middle[1] - (isLoop ? 9 : 0)];
    if (links.labels[index]) outlinedText(context, links.labels[index], at, theme.ink, theme.paper);
  });
}

/** Below its unit, or else on the first side that no arrow crosses. A changing value after the name does not move it. */
function labelPlace(
  [x, y]: Point,
  radius: number,
  label: string,
  size: number,
  arrows: Point[],
  projection: Projection,
): Point {
  const [name = "", value] = label.split(":");
  const half = 0.3 * size * (name.length + (value === undefined ? 0 : 5));
  const below: Point = [x, y + radius + 9];
  const sides: Point[] = [below, [x, y - radius - 9], [x + radius + half + 3, y], [x - radius - half - 3, y]];
  const isFree = ([x, y]: Point) =>
    [-half, half].every((reach) => projection.contains([x + reach, y])) &&
    !arrows.some((at) => Math.abs(at[0] - x) < half && Math.abs(at[1] - y) < 0.75 * size);
  return arrows.length === 0 ? below : (sides.find(isFree) ?? below);
}

/** A unit fills from its centre as its value grows. A negative value's disc has a minus sign cut out of it. */
export function drawUnits({ context, projection, theme }: Surface, units: Units): void {
  const [values, radius] = [doubles(units.values), projection.length(units.radius)];
  const size = Math.max(10, Math.min(14, 0.7 * radius));
  const arrows = projection.space.marks.flatMap((mark) =>
    mark.kind === "links" && mark.arrows !== null && mark.items.length <= MAX_AVOIDED
      ? linkPaths(mark, projection).flat()
      : [],
  );
  context.font = font(size);
  projection.pixels(units.points).forEach(([x, y], index) => {
    const value = values[index] ?? 0;
    const disc = (radius: number, colour: Rgb) => {
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fillStyle = css(colour);
      context.fill();
    };
    disc(radius, theme.neutral);
    const isChosen = index === units.chosen;
    stroke(context, css(isChosen ? theme.ink : mix(theme.muted, theme.paper, 0.3)), isChosen ? 2.5 : 1.2);
    const filled = 0.86 * radius * Math.sqrt(Math.min(1, Math.abs(value)));
    disc(filled, value < 0 ? theme.negative : theme.positive);
    context.fillStyle = css(theme.paper);
    if (value < 0) context.fillRect(x - filled / 2, y - filled / 10, filled, filled / 5);
    const label = units.labels[index];
    if (label)
      outlinedText(context, label, labelPlace([x, y], radius, label, size, arrows, projection), theme.ink, theme.paper);
  });
}
