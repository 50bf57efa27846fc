/** What the values of a column are like. */

import type { Column } from "./table";

export const MAX_LABELS = 64;

export interface Summary {
  /** The different values, up to one more than there may be labels. */
  distinct: (number | string)[];
  /** How many cells hold the first of those. */
  firstCount: number;
  soundCount: number;
  isWhole: boolean;
  min: number;
  max: number;
}

const summaries = new WeakMap<Column, Summary>();

function summarise({ cells, faults }: Column): Summary {
  const distinct = new Set<number | string>();
  const summary: Summary = { distinct: [], firstCount: 0, soundCount: 0, isWhole: true, min: Infinity, max: -Infinity };
  let first: number | string | undefined;
  for (let row = 0; row < cells.length; row++) {
    if (faults.size > 0 && faults.has(row)) continue;
    const cell = cells[row] ?? "";
    first ??= cell;
    summary.soundCount++;
    if (cell === first) summary.firstCount++;
    if (distinct.size === 0 || (cell !== first && distinct.size <= MAX_LABELS)) distinct.add(cell);
    summary.isWhole &&= Number.isInteger(cell);
    if (typeof cell !== "number") continue;
    if (cell < summary.min) summary.min = cell;
    if (cell > summary.max) summary.max = cell;
  }
  return { ...summary, distinct: [...distinct] };
}

export function summaryOf(column: Column): Summary {
  const summary = summaries.get(column) ?? summarise(column);
  summaries.set(column, summary);
  return summary;
}

/** Whether the column holds numbers that rise or fall in equal steps, as row numbers and clocks do. */
export function isEvenlySpaced({ cells }: Column): boolean {
  if (!(cells instanceof Float64Array) || cells.length < 3) return false;
  const start = cells[0] ?? 0;
  const step = ((cells.at(-1) ?? 0) - start) / (cells.length - 1);
  return step !== 0 && cells.every((cell, row) => Math.abs((cell - start) / step - row) < 0.01);
}
