/** Grid lines, tick labels, and the read-out of a plot under the pointer. */

import { least } from "d3-array";
import { doubles } from "../engine/bytes";
import { css, roleColour } from "./colours";
import { outlinedText, type Surface } from "./surface";
import { formatPlace, numberWidth, ticksOf } from "./ticks";

/** The pixels along the x axis that one tick gets, unless its number is long. */
const TICK_ROOM = 75;

export function drawAxes({ context, projection, theme }: Surface): void {
  const { space, box } = projection;
  if (space.x.label === null) return;
  const hasBars = space.marks.some((mark) => mark.kind === "bars");
  const bottom = box.top + box.height;
  context.save();
  for (const { value, text } of ticksOf(space.y, box.height / (space.y.names.length > 0 ? 18 : 38))) {
    const y = Math.round(projection.y(value));
    context.fillStyle = css(value === 0 ? theme.muted : theme.rule, value === 0 ? 0.55 : 1);
    context.fillRect(box.left, y - 0.5, box.width, 1);
    context.fillStyle = css(theme.muted);
    context.textAlign = "right";
    context.fillText(text, box.left - 5, y, box.left - 5);
  }
  context.textAlign = "center";
  const room = space.x.dateLength === null ? Math.max(TICK_ROOM, 1.8 * numberWidth(space.x)) : TICK_ROOM;
  for (const { value, text } of ticksOf(space.x, box.width / room)) {
    if (hasBars && !Number.isInteger(value)) continue;
    context.fillRect(Math.round(projection.x(value)) - 0.5, bottom, 1, 3);
    context.fillText(text, projection.x(value), bottom + 12);
  }
  context.fillText(space.x.label, box.left + box.width / 2, bottom + 26);
  context.fillText(space.y.label ?? "", box.left - 29, box.top + box.height / 2);
  context.restore();
}

/** Marks the point of each named line that is nearest to a pixel column, and gives its values. */
export function drawReadout({ context, projection, theme }: Surface, column: number): void {
  const { space, box } = projection;
  const lines = space.marks.flatMap((mark) => (mark.kind === "line" && mark.label ? [mark] : []));
  const found = lines.flatMap((line) => {
    const numbers = doubles(line.points);
    const points = Array.from({ length: numbers.length / 2 }, (_, index) => numbers.subarray(2 * index));
    const [x, y] = least(points, ([x = 0]) => Math.abs(projection.x(x) - column)) ?? [];
    return x === undefined || y === undefined ? [] : [{ line, x, y }];
  });
  const isLeft = column > box.left + box.width / 2;
  const rows = found.map(({ line, y }) => `${line.label} ${formatPlace(space.y, y)}`);
  context.save();
  for (const { line, x, y } of found) {
    context.fillStyle = css(roleColour(line.colour, theme));
    context.beginPath();
    context.arc(...projection.pixel([x, y]), 3.5, 0, 2 * Math.PI);
    context.fill();
  }
  context.textAlign = isLeft ? "left" : "right";
  [...found.slice(0, 1).map(({ x }) => `${space.x.label} ${formatPlace(space.x, x)}`), ...rows].forEach((text, row) => {
    outlinedText(
      context,
      text,
      [isLeft ? box.left + 6 : box.left + box.width - 4, box.top + 9 + 14 * row],
      theme.ink,
      theme.paper,
    );
  });
  context.restore();
}
