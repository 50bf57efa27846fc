/** Grid lines, tick labels, and the read-out of a plot under the pointer. */

import { least, range, ticks } from "d3-array";
import { doubles } from "../engine/bytes";
import type { Axis } from "../generated/protocol";
import { css, roleColour } from "./colours";
import { outlinedText, type Surface } from "./surface";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 5 });

export function formatNumber(value: number, digits = 8): string {
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  const text =
    size > 0 && (size < 1e-3 || size >= 1e12)
      ? rounded.toExponential()
      : size < 1e4
        ? String(rounded)
        : compact.format(rounded);
  return text.replaceAll("-", "−");
}

const tickText = ({ names }: Axis, value: number) => names[value] ?? formatNumber(value);

function tickValues({ from, to, log, names }: Axis, count: number): number[] {
  if (names.length > 0) return range(0, names.length, Math.ceil(names.length / Math.max(2, 1.3 * count)));
  // An axis that runs downward counts rows.
  if (!log) return ticks(from, to, Math.max(2, count)).filter((value) => from < to || Number.isInteger(value));
  const powers = ticks(Math.log10(from), Math.log10(to), Math.max(2, count));
  return powers.filter(Number.isInteger).map((power) => 10 ** power);
}

export function drawAxes({ context, projection, theme }: Surface): void {
  const { space, box } = projection;
  if (space.x.label === null) return;
  const hasBars = space.marks.some((mark) => mark.kind === "bars");
  const bottom = box.top + box.height;
  context.save();
  for (const value of tickValues(space.y, box.height / (space.y.names.length > 0 ? 18 : 38))) {
    const y = Math.round(projection.y(value));
    context.fillStyle = css(value === 0 ? theme.muted : theme.rule, value === 0 ? 0.55 : 1);
    context.fillRect(box.left, y - 0.5, box.width, 1);
    context.fillStyle = css(theme.muted);
    context.textAlign = "right";
    context.fillText(tickText(space.y, value), box.left - 5, y, box.left - 5);
  }
  context.textAlign = "center";
  for (const value of tickValues(space.x, box.width / 75).filter((value) => !hasBars || Number.isInteger(value))) {
    context.fillRect(Math.round(projection.x(value)) - 0.5, bottom, 1, 3);
    context.fillText(tickText(space.x, value), projection.x(value), bottom + 12);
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
  const rows = found.map(({ line, y }) => `${line.label} ${formatNumber(y, 3)}`);
  context.save();
  for (const { line, x, y } of found) {
    context.fillStyle = css(roleColour(line.colour, theme));
    context.beginPath();
    context.arc(...projection.pixel([x, y]), 3.5, 0, 2 * Math.PI);
    context.fill();
  }
  context.textAlign = isLeft ? "left" : "right";
  [...found.slice(0, 1).map(({ x }) => `${space.x.label} ${formatNumber(x, 4)}`), ...rows].forEach((text, row) => {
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
