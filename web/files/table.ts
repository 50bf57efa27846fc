/** From the text of a table to its columns. */

import { eachRow, findDecimal, findLayout, type Layout, type TableOptions } from "./layout";
import { limitCount, limitLineLength } from "./limits";
import { type Decimal, isMissing, readNumber } from "./numbers";
import { plainText } from "./text";
import { quoted, spelled } from "./words";

/** A scene file with this many numbers stays within its own limit. */
const MOST_CELLS = 2_500_000;
const MOST_COLUMNS = 2048;
const LONGEST_LINE = 1_000_000;
const LARGEST_NUMBER = 1e30;

/** The rows that cannot be used, and what is wrong with the first. */
export interface Faults {
  rows: number[];
  first?: string;
}

export interface Column {
  name: string;
  isNumeric: boolean;
  /** All numbers or all text. A faulty cell is NaN or empty. */
  cells: (number | string)[];
  faults: Faults;
}

export interface Table {
  layout: Layout;
  decimal: Decimal;
  count: number;
  columns: Column[];
  /** Rows with more cells than there are columns. */
  overlong: Faults;
}

function note(faults: Faults, row: number, message: () => string): void {
  faults.first ??= message();
  faults.rows.push(row);
}

/** Faulty cells are only noted, since they may lie in columns that nobody wants. */
export function readTable(source: unknown, options: TableOptions = {}): Table {
  const text = plainText(source);
  // Room for a blank line after each cell, and for quotes round each and round the header's.
  limitCount(text, "\n", 2 * MOST_CELLS, "lines");
  limitCount(text, '"', 2 * MOST_CELLS + 100_000, "quotation marks");
  limitLineLength(text, LONGEST_LINE);
  const layout = findLayout(text, options);
  if (layout.columns.length > MOST_COLUMNS) {
    throw new Error(`This table has ${layout.columns.length} columns, and the limit is ${MOST_COLUMNS}.`);
  }
  const decimal = options.decimal ?? findDecimal(text, layout);
  const columns = layout.columns.map((column): Column & { place: number } => ({
    ...column,
    cells: [],
    faults: { rows: [] },
  }));
  const table: Table = { layout, decimal, count: 0, columns, overlong: { rows: [] } };
  // One copy of each label, in place of one for each row.
  const labels = new Map<string, string>();
  eachRow(text, layout.separator, ({ line, cells }) => {
    if (line < layout.firstLine) return;
    const row = table.count++;
    if (table.count * columns.length > MOST_CELLS) {
      throw new Error(`At line ${line} this table passes the limit of ${spelled(MOST_CELLS)} cells.`);
    }
    let unread = cells.reduce((count, cell) => count + Number(cell !== ""), 0);
    for (const column of columns) {
      const cell = cells[column.place] ?? "";
      const value = column.isNumeric ? readNumber(cell, decimal) : (labels.get(cell) ?? cell.normalize());
      const isSound = typeof value === "number" ? Math.abs(value) <= LARGEST_NUMBER : !isMissing(cell);
      if (typeof value === "string" && labels.size < 1000) labels.set(cell, value);
      column.cells.push(value);
      unread -= Number(cell !== "");
      if (isSound) continue;
      const fault = isMissing(cell)
        ? "the value is missing"
        : `${quoted(cell)} is not a number${Number.isNaN(value) ? "" : " within ±1e30"}`;
      note(column.faults, row, () => `Line ${line}, column ${quoted(column.name)}: ${fault}.`);
    }
    if (unread > 0)
      note(table.overlong, row, () => `Line ${line} has more cells than the ${columns.length} columns of the table.`);
  });
  return table;
}

/** The faults of these columns and of the table itself, with the earliest one's message. */
export function faultsIn(table: Table, columns: Column[]): Faults {
  const all = [table.overlong, ...columns.map(({ faults }) => faults)].filter(({ first }) => first);
  all.sort((a, b) => (a.rows[0] ?? 0) - (b.rows[0] ?? 0));
  return { first: all[0]?.first, rows: [...new Set(all.flatMap(({ rows }) => rows))] };
}

export function parseTable(text: string, options?: TableOptions): { columns: string[]; rows: (number | string)[][] } {
  const { separator, decimal, header, ...others } = options ?? {};
  const isValid =
    Object.keys(others).length === 0 &&
    [undefined, ".", ","].includes(decimal) &&
    [undefined, true, false].includes(header) &&
    (separator === undefined || (typeof separator === "string" && /^[^"\r]$/.test(separator)));
  if (!isValid)
    throw new Error('The options are separator (one character), decimal ("." or ",") and header (true or false).');
  const table = readTable(text, options ?? {});
  const { first } = faultsIn(table, table.columns);
  if (first) throw new Error(first);
  const rows = Array.from({ length: table.count }, (_, row) => table.columns.map(({ cells }) => cells[row] ?? ""));
  return { columns: table.columns.map(({ name }) => name), rows };
}
