/** Numbers such as −99.99, which stand for a missing value in many scientific records. */

import { MAX_LABELS, summaryOf } from "./summary";
import type { Column } from "./table";

const NINES = /^-(9{2,}(\.9+)?|9\.9+)$|^9{3,}\.9+$|^9{4,}$/;

/** A marker lies further from the other values than those are spread, or is the only negative value. */
function standsApart(cells: Float64Array, marker: number): boolean {
  let min = Infinity;
  let max = -Infinity;
  for (const cell of cells) {
    if (cell === marker || Number.isNaN(cell)) continue;
    min = Math.min(min, cell);
    max = Math.max(max, cell);
  }
  if (min > max) return false;
  return marker < 0 ? min >= 0 || min - marker > max - min : marker - max > max - min;
}

/** In a series of many values that are never negative, such as counts, −1 is a marker too. */
export function markerOf(column: Column, isSeries: boolean): number | undefined {
  const { cells } = column;
  if (!(cells instanceof Float64Array)) return undefined;
  const { min, max, distinct } = summaryOf(column);
  const isMinusOne = (value: number) => isSeries && value === -1 && distinct.length > MAX_LABELS && max > 10;
  return [min, max].find((value) => (NINES.test(String(value)) || isMinusOne(value)) && standsApart(cells, value));
}

/** A copy in which the marker's cells are missing. */
export function withoutMarker(column: Column, marker: number): Column {
  const cells = Float64Array.from(column.cells as Float64Array);
  const faults = new Map<number, string>();
  for (const [row, cell] of cells.entries()) {
    const fault = cell === marker ? String(marker) : column.faults.get(row);
    if (fault === undefined) continue;
    faults.set(row, fault);
    cells[row] = Number.NaN;
  }
  return { ...column, cells, faults };
}
