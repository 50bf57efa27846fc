/** The first choice of columns: the one that a person would make, or none where that is not clear. */

import type { FileKind } from "../../generated/protocol";
import { ID_NAME } from "./layout";
import { isEvenlySpaced, MAX_LABELS, summaryOf } from "./summary";
import type { Column } from "./table";
import { findDateColumns, holdsDates } from "./timeline";

export type TableKind = Extract<FileKind, { type: "table" }>;
export type Role = "input" | "target" | "date" | "ignore";

const TARGET_NAME = /^(class|classes|label|labels|target|outcome|output|response|survived|diagnosis|species)$/i;
const SERIES_NAME = /^(value|average|mean|close|close\/last)$/i;
const CALENDAR_NAME = /^(year|yr|month|mon|day|week|hour|quarter|decimal|time|date)\b/i;
/** In fewer rows, a column may be constant or count up by chance. */
const MIN_TELLING_ROWS = 8;
/** A flag is nearly constant if its rarer value fills at most this share of the rows. */
const RARE_SHARE = 0.05;
const MIN_SERIAL_NUMBER = 1000;
const MIN_PIXELS = 16;
const MAX_CLASS_NUMBERS = 12;

/** One column and no targets. */
export const isSeries = ({ inputs, targets }: TableKind) => inputs[1] === 1 && targets[1] === 0;

const isLabels = ({ type }: Column) => type === "labels";
const isBinary = (column: Column) => summaryOf(column).distinct.every((value) => [-1, 0, 1].includes(Number(value)));

/** Whether a numeric column holds a few whole numbers, which are likely to name classes. */
export function looksLikeClasses(column: Column): boolean {
  const { distinct, isWhole } = summaryOf(column);
  const max = Math.max(2, Math.min(MAX_CLASS_NUMBERS, column.cells.length / 2));
  return isLabels(column) || (isWhole && distinct.length <= max);
}

/** Row numbers, dates and names say nothing that a net could use on a new row. */
function isIdentifier(column: Column, index: number): boolean {
  const { cells, name, isNamed } = column;
  const { distinct, isWhole, soundCount, min, max } = summaryOf(column);
  const isUnique = distinct.length === Math.min(soundCount, MAX_LABELS + 1);
  if (ID_NAME.test(name) && (isWhole || isLabels(column)) && (isUnique || /id$/i.test(name))) return true;
  // A first column without a name often holds row names or serial numbers.
  const isRowName = index === 0 && !isNamed;
  if (isLabels(column))
    return distinct.length > MAX_LABELS || holdsDates(column) || (isUnique && soundCount > (index === 0 ? 2 : 3));
  if (isRowName && isWhole && isUnique && min >= MIN_SERIAL_NUMBER && soundCount >= MIN_TELLING_ROWS) return true;
  const counts = isWhole && max - min === cells.length - 1 && isEvenlySpaced(column);
  return counts && (cells.length >= MIN_TELLING_ROWS || (isRowName && cells.length > 4));
}

function isNearlyConstant(column: Column): boolean {
  const { distinct, firstCount, soundCount } = summaryOf(column);
  if (soundCount === 0) return true;
  if (soundCount < MIN_TELLING_ROWS || distinct.length > 2) return false;
  return Math.min(firstCount, soundCount - firstCount) <= RARE_SHARE * soundCount;
}

/** The cells of pictures and patterns belong together, also those that never change. */
function arePixels(columns: Column[]): boolean {
  const numeric = columns.filter((column) => !isLabels(column));
  const stems = new Set(numeric.slice(1, -1).map(({ name }) => name.replace(/\d+/g, "")));
  return numeric.every(isBinary) || (numeric.length >= MIN_PIXELS && stems.size === 1);
}

function withoutIdentifiers(columns: Column[]): Column[] {
  const hasIndex = !columns[0]?.isNamed && columns.length > 1 && columns.slice(1).every(({ isNamed }) => isNamed);
  return columns.filter((column, index) => !(index === 0 && hasIndex) && !isIdentifier(column, index));
}

function guessTarget(kind: TableKind, all: Column[], usable: Column[]): Column | undefined {
  const last = all.at(-1);
  const named = usable.filter(({ name }) => TARGET_NAME.test(name));
  if (named.length > 0) return named.at(-1);
  const labels = usable.filter((column) => isLabels(column) && summaryOf(column).distinct.length > 1);
  if (labels.length === 1) return labels[0];
  if (last && labels.includes(last)) return last;

  // Patterns each have a name of their own.
  const [name, ...otherNames] = all.filter(isLabels);
  const takesNames = !kind.asks && kind.targets[1] === 1 && otherNames.length === 0;
  if (name && takesNames && all.every((column) => column === name || isBinary(column))) return name;

  const hasX = all.some(({ name }) => /^x$/i.test(name));
  const y = usable.find((column) => /^y$/i.test(column.name) && !hasX);
  if (y) return y;
  if (labels.length > 1) return undefined;
  const namesClasses = (column: Column | undefined): column is Column =>
    column !== undefined && usable.includes(column) && looksLikeClasses(column) && !isNearlyConstant(column);
  if (namesClasses(last)) return last;
  const [first] = usable;
  // Classes are numbered from 0 or 1, unlike a count such as that of a car's cylinders.
  if (namesClasses(first) && summaryOf(first).min <= 1 && (usable.length > 3 || !kind.asks)) return first;
  return last && usable.includes(last) && usable.length <= 3 ? last : undefined;
}

function guessSeries(columns: Column[]): Role[] {
  const dates = findDateColumns(columns);
  let likely = columns.filter((column) => !isLabels(column) && !dates.includes(column));
  const tests = [
    (column: Column) => !isNearlyConstant(column),
    (column: Column) => !holdsDates(column) && !CALENDAR_NAME.test(column.name) && !ID_NAME.test(column.name),
    (column: Column) => !isEvenlySpaced(column),
    // A month that could not be read as one, or a weekday.
    (column: Column) => column.isNamed || !summaryOf(column).isWhole || summaryOf(column).max > 31,
    (column: Column) => SERIES_NAME.test(column.name),
  ];
  for (const test of tests) if (likely.some(test)) likely = likely.filter(test);
  return columns.map((column) => (column === likely[0] ? "input" : dates.includes(column) ? "date" : "ignore"));
}

export function guessRoles(kind: TableKind, columns: Column[]): Role[] {
  if (isSeries(kind)) return guessSeries(columns);
  const [minInputs, maxInputs] = kind.inputs;
  const [minTargets] = kind.targets;
  const needed = minInputs + minTargets;
  let usable = withoutIdentifiers(columns);
  if (usable.length < needed) usable = columns.filter((column) => usable.includes(column) || !isLabels(column));

  let targets = minTargets > 1 ? usable.filter((column) => !isLabels(column)).slice(-minTargets) : [];
  const target = minTargets === 1 ? guessTarget(kind, columns, usable) : undefined;
  if (target) targets = [target];

  const takesLabels = minTargets > 0 && minInputs < maxInputs;
  let inputs = usable.filter((column) => !targets.includes(column) && (takesLabels || !isLabels(column)));
  const varying = inputs.filter((column) => !isNearlyConstant(column));
  if (varying.length >= minInputs && !arePixels(inputs)) inputs = varying;
  const chosen = new Set(inputs.slice(0, maxInputs));
  return columns.map((column) => (targets.includes(column) ? "target" : chosen.has(column) ? "input" : "ignore"));
}
