/** The numbers behind a panel, as tables whose cells are only worked out when they are asked for. */

import { range } from "d3-array";
import Papa from "papaparse";
import { doubles, singles, valueAt } from "../draw/projection";
import type { Axis, Card, Cell, Links, Mark, Panel, Raster, Space, Table, Units } from "../generated/protocol";

/** A number that is not finite is a missing value. */
export type Value = string | number;

/** The first column names the rows. */
export interface Sheet {
  title: string;
  columns: string[];
  rows: number;
  at(row: number, column: number): Value;
}

type Kind<Name> = Extract<Mark, { kind: Name }>;
type Shape = Kind<"line" | "points" | "area">;

const SCALE_NAMES = {
  spin: "States",
  solid: "Obstacles",
  cycle: "States",
  sign: "Values",
  classes: "Colours",
  wheel: "Colours",
  grey: "Brightness",
  ramp: "Values",
};

function listed(title: string, columns: string[], rows: Value[][]): Sheet {
  return { title, columns, rows: rows.length, at: (row, column) => rows[row]?.[column] ?? "" };
}

function marksOf<Name extends Mark["kind"]>({ marks }: Space, ...kinds: Name[]): Kind<Name>[] {
  return marks.filter((mark): mark is Kind<Name> => kinds.includes(mark.kind as Name));
}

function pointsOf(bytes: Uint8Array): [number, number][] {
  const numbers = doubles(bytes);
  return range(numbers.length / 2).map((index) => [numbers[2 * index] ?? 0, numbers[2 * index + 1] ?? 0]);
}

const named = (axis: Axis, value: number): Value => axis.names[value] ?? value;
const axisNames = ({ x, y }: Space) => [x.label || "x", y.label || "y"] as const;

/** The shortest decimal that reads back as the same single. */
function shortest(single: number): number {
  for (let digits = 6; digits < 9; digits++) {
    const decimal = Number(single.toPrecision(digits));
    if (Math.fround(decimal) === single) return decimal;
  }
  return Number(single.toPrecision(9));
}

function cellReader({ values, scale }: Raster): (cell: number) => number {
  if ("bytes" in values) return (cell) => (values.bytes[cell] ?? Number.NaN) - Number(scale.type === "spin");
  const numbers = singles(values.singles);
  return (cell) => shortest(numbers[cell] ?? Number.NaN);
}

/** On axes, rows and columns are named by their middles, and otherwise counted from 0 as the inspector does. */
function rasterSheet(raster: Raster, space: Space, title: string): Sheet {
  const [{ columns, rows, area }, read, { x, y }] = [raster, cellReader(raster), space];
  const [left, top, right, bottom] = area ?? [x.from, y.to, x.to, y.from];
  const place = (axis: Axis, count: number) => (index: number) =>
    x.label === null ? index : named(axis, Number(valueAt(axis, (index + 0.5) / count).toPrecision(12)));
  const [across, down] = [
    place({ ...x, from: left, to: right }, columns),
    place({ ...y, from: top, to: bottom }, rows),
  ];
  return {
    title,
    columns: [
      x.label === null ? "row \\ column" : `${y.label || "y"} \\ ${x.label || "x"}`,
      ...range(columns).map((column) => String(across(column))),
    ],
    rows,
    at: (row, column) => (column === 0 ? down(row) : read(row * columns + column - 1)),
  };
}

/** Named lines over the same places stand side by side. Anything else is listed point by point. */
function shapeSheet(title: string, shapes: Shape[], space: Space): Sheet {
  const series = shapes.map((shape, index) => {
    const kind =
      shape.kind === "points" ? `${shape.hollow ? "open " : ""}${shape.shape}s` : `${shape.kind} ${index + 1}`;
    const sign = shape.colour === "negative" || shape.colour === "positive" ? ` (${shape.colour})` : "";
    const label = shape.kind === "area" ? null : shape.label;
    return { name: label ?? kind + sign, points: pointsOf(shape.points), isCurve: label && shape.kind === "line" };
  });
  const places = series[0]?.points.map(([x]) => x) ?? [];
  if (
    space.x.label &&
    series.every(
      ({ points, isCurve }) =>
        isCurve && points.length === places.length && points.every(([x], row) => x === places[row]),
    )
  ) {
    const rows = places.map((x, row) => [named(space.x, x), ...series.map(({ points }) => points[row]?.[1] ?? "")]);
    return listed(title, [space.x.label, ...series.map(({ name }) => name)], rows);
  }
  const rows = series.flatMap(({ name, points }) =>
    points.map(([x, y]) => [name, named(space.x, x), named(space.y, y)]),
  );
  return listed(title, ["series", ...axisNames(space)], rows);
}

function netSheets(links: Links[], units: Units[]): Sheet[] {
  const unitRows = units
    .flatMap(({ points, values, labels }) =>
      pointsOf(points).map((place, index) => ({
        place,
        value: doubles(values)[index] ?? "",
        label: labels[index] ?? "",
      })),
    )
    .map(({ place, value, label }, index) => [index + 1, label, value, ...place]);
  const numbers = new Map(unitRows.map((row) => [row.slice(3).join(), row[0]]));
  const linkRows = links.flatMap(({ ends, values }) => {
    const places = pointsOf(ends);
    return [...doubles(values)].map((weight, index) => {
      const both = places.slice(2 * index, 2 * index + 2);
      return { units: both.map((end) => numbers.get(end.join()) ?? ""), rest: [weight, ...both.flat()] };
    });
  });
  const joinsUnits = linkRows.some(({ units }) => !units.includes(""));
  const columns = [
    "link",
    ...(joinsUnits ? ["from unit", "to unit"] : []),
    "weight",
    "from x",
    "from y",
    "to x",
    "to y",
  ];
  return [
    listed(
      "Weights",
      columns,
      linkRows.map(({ units, rest }, index) => [index + 1, ...(joinsUnits ? units : []), ...rest]),
    ),
    listed("Units", ["unit", "label", "fill", "x", "y"], unitRows),
  ];
}

function spaceSheets(space: Space): Sheet[] {
  const shapes = marksOf(space, "line", "points", "area").filter(
    (mark) => mark.kind !== "points" || mark.shape !== "cursor",
  );
  const isData = (shape: Shape) => shape.kind === "points" || (shape.kind === "line" && shape.label !== null);
  const bars = marksOf(space, "bars").flatMap(({ values }) =>
    [...doubles(values)].map((value, index) => [named(space.x, index + 1), value]),
  );
  // The shades of classes are codes for the eye. The predictions have an export of their own.
  const rasters = marksOf(space, "raster")
    .filter(({ scale }) => scale.type !== "classes")
    .map((raster, index, all) =>
      rasterSheet(raster, space, `${SCALE_NAMES[raster.scale.type]}${all.length > 1 ? `, picture ${index + 1}` : ""}`),
    );
  const data = shapeSheet("Curves and points", shapes.filter(isData), space);
  const hasCurves = shapes.some((shape) => shape.kind === "line" && isData(shape));
  return [
    listed("Bars", [axisNames(space)[0], "value"], bars),
    ...netSheets(marksOf(space, "links"), marksOf(space, "units")),
    ...(hasCurves ? [data, ...rasters] : [...rasters, data]),
    shapeSheet(
      "Lines and outlines",
      shapes.filter((shape) => !isData(shape)),
      space,
    ),
    listed(
      "Labels",
      ["text", ...axisNames(space)],
      marksOf(space, "label").map(({ text, at }) => [shown(text), ...at]),
    ),
  ];
}

/** One row for each card, with its cells row by row. */
function cardSheet(cards: Card[]): Sheet {
  const readers = cards.map(({ picture }) => cellReader(picture));
  const cells = Math.max(0, ...cards.map(({ picture }) => picture.columns * picture.rows));
  const heads = cards.map(({ label, meter, warning }) => [label, meter ?? "", warning ?? ""]);
  return {
    title: "Cards",
    columns: ["name", "reading", "warning", ...range(cells).map((cell) => `cell ${cell}`)],
    rows: cards.length,
    at: (row, column) => heads[row]?.[column] ?? readers[row]?.(column - 3) ?? "",
  };
}

/** Text that the lab wrote for a signed number becomes that number, which a spreadsheet can work with. */
function shown(text: string): Value {
  return /^[+−-]\d+(\.\d+)?(e[+−-]?\d+)?$/.test(text) ? Number(text.replaceAll("−", "-")) : text;
}

function tableSheet({ columns, rows }: Table): Sheet {
  const value = (cell: Cell): Value => {
    if (typeof cell === "string") return shown(cell);
    if ("edit" in cell) return cell.label;
    const { control } = cell;
    if (control.type === "flag") return control.value ? "yes" : "no";
    return control.type === "choice" ? (new Map(control.value[1]).get(control.value[0]) ?? "") : control.value;
  };
  const width = Math.max(columns.length, ...rows.map((row) => row.length));
  return listed(
    "Table",
    range(width).map((column) => columns[column] || `column ${column + 1}`),
    rows.map((row) => row.map(value)),
  );
}

/** The one that says most about the panel comes first. */
export function sheetsOf({ body }: Panel): Sheet[] {
  const sheets =
    body.kind === "space" ? spaceSheets(body) : [body.kind === "cards" ? cardSheet(body.cards) : tableSheet(body)];
  return sheets.filter(({ rows }) => rows > 0);
}

/** Text that a spreadsheet would run gets an apostrophe in front. */
export function csvOf({ columns, rows, at }: Sheet): string {
  const written = (value: Value) => (typeof value === "number" && !Number.isFinite(value) ? "" : value);
  const data = range(rows).map((row) => columns.map((_, column) => written(at(row, column))));
  return `${Papa.unparse([columns.map(shown), ...data], { escapeFormulae: /^\s*[=+\-@]|^[\t\r]/, newline: "\n" })}\n`;
}
