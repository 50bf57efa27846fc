/** Where the table lies among the first rows of a text, and which of its columns hold numbers. */

import { isMissing, isNumber } from "../numbers";
import { filledCount, type Row } from "./rows";

export interface Shape {
  width: number;
  titles: Row[];
  /** The header, if there is one, and the data. */
  rows: Row[];
}

/** The number of cells that most rows have. A tie goes to the longer rows. */
function usualWidth(rows: Row[]): number {
  const votes = new Map<number, number>();
  for (const { cells } of rows) votes.set(cells.length, (votes.get(cells.length) ?? 0) + 1);
  const ranked = [...votes].sort(
    ([width, count], [otherWidth, otherCount]) => otherCount - count || otherWidth - width,
  );
  return ranked[0]?.[0] ?? 1;
}

/** Titles have fewer cells than the table's rows, or are sentences that fall into more. */
function countTitles(rows: Row[], width: number): number {
  if (width <= 1) return Math.max(0, rows.findIndex(({ cells }) => cells.some(isNumber)) - 1);
  const fullest = Math.max(...rows.filter(({ cells }) => cells.length === width).map(filledCount));
  const isTitle = (row: Row) => {
    const filled = filledCount(row);
    // Rows may leave off their last cells, so a header can be longer than most.
    const isLikeData = (other: Row) =>
      other.cells.length === filled && other.cells.at(-1) === "" && other.cells.some(isNumber);
    if (filled > width && rows.some(isLikeData)) return false;
    if (filled > width) return 2 * row.cells.filter(isNumber).length < filled && !isNumber(row.cells[0] ?? "");
    const isAlone = filled === 1 && row.cells[0] !== "";
    return 2 * filled < fullest || (filled < fullest && (row.cells.length < width || isAlone));
  };
  const first = rows.findIndex((row) => !isTitle(row));
  return Math.max(0, first);
}

export function shapeOf(rows: Row[]): Shape {
  const split = rows.filter((row) => filledCount(row) > 1);
  const withNumbers = split.filter(({ cells }) => cells.some(isNumber));
  // Lines of prose must not outvote a short table.
  const width = usualWidth(withNumbers.length > 2 ? withNumbers : split);
  const start = countTitles(rows, width);
  return { width, titles: rows.slice(0, start), rows: rows.slice(start) };
}

export function cellsAt(rows: Row[], place: number): string[] {
  return rows.map(({ cells }) => cells[place] ?? "").filter((cell) => !isMissing(cell));
}

export function areMostlyNumbers(cells: string[]): boolean {
  return cells.length > 0 && 2 * cells.filter(isNumber).length >= cells.length;
}

/** Whether the cells are whole numbers that go up by one. */
export function isCounting(cells: string[]): boolean {
  return cells.every((cell, index) => /^\d+$/.test(cell) && Number(cell) === Number(cells[0]) + index);
}
