/** From the text of a table to its columns. */

import { limitTableText, MAX_TABLE_CELLS } from "../limits";
import { type Decimal, isMissing, readNumber } from "../numbers";
import { runAtOnce } from "../slices";
import { plainText, UNREADABLE } from "../text";
import { counted, quoted, spelled } from "../words";
import { bareText } from "./dialects";
import { footerOf, MAX_FOOTER_ROWS } from "./footer";
import { type ColumnLayout, findDecimal, findLayout, type Layout } from "./layout";
import { Ambiguity, type ColumnType, type TableOptions } from "./options";
import { type Row, rowsOf } from "./rows";

const MAX_NUMBER = 1e30;
/** So many different labels are kept once each, in place of once for each row. */
const MAX_SHARED_LABELS = 1000;
const CELLS_PER_SLICE = 20_000;
/** After a row, this marks its values as provisional. */
const FOOTNOTE_MARK = "*";

export interface Column extends ColumnLayout {
  /** Where a cell is faulty, a number is NaN. */
  cells: Float64Array | string[];
  /** The text of each missing or bad cell, by its row, in order. */
  faults: Map<number, string>;
}

export interface Table {
  layout: Layout;
  decimal: Decimal;
  rowCount: number;
  columns: Column[];
  /** The line of each row. */
  lines: Uint32Array;
  /** Rows with more cells than there are columns. */
  overlong: number[];
  footer: Row[];
  commentCount: number;
}

export interface ReadOptions extends TableOptions {
  /** The user's choice for a column. Among labels that are chosen so, only an empty cell is missing. */
  chosenType?: (name: string, index: number) => ColumnType | undefined;
  /** Reads only the beginning. */
  maxRows?: number;
}

/** Returns the function that stores a cell of this column. */
function cellReader(column: Column, decimal: Decimal, isChosen: boolean): (cell: string, row: number) => void {
  const { cells, faults } = column;
  if (cells instanceof Float64Array) {
    return (cell, row) => {
      const value = cell === "" ? Number.NaN : readNumber(cell, decimal);
      const isSound = Math.abs(value) <= MAX_NUMBER;
      cells[row] = isSound ? value : Number.NaN;
      if (!isSound) faults.set(row, cell);
    };
  }
  const shared = new Map<string, string>();
  return (cell, row) => {
    const label = shared.get(cell) ?? cell.normalize();
    if (shared.size < MAX_SHARED_LABELS) shared.set(cell, label);
    cells[row] = label;
    if (cell === "" || cell.includes(UNREADABLE) || (!isChosen && isMissing(cell))) faults.set(row, cell);
  };
}

function keepRows(table: Table, rowCount: number): void {
  for (const column of table.columns) {
    for (let row = rowCount; row < table.rowCount; row++) column.faults.delete(row);
    const { cells } = column;
    column.cells = cells instanceof Float64Array ? cells.subarray(0, rowCount) : cells.slice(0, rowCount);
  }
  table.overlong = table.overlong.filter((row) => row < rowCount);
  table.rowCount = rowCount;
}

/**
 * Yields the share that is done every few milliseconds. Faulty cells are only noted, since they may lie in columns
 * that nobody wants.
 */
export function* readTableInSlices(source: unknown, options: ReadOptions): Generator<number, Table> {
  const plain = plainText(source);
  limitTableText(plain);
  const bare = bareText(plain);
  const layout = findLayout(bare, options);
  const maxRows = Math.min(limitTableText(bare.text), options.maxRows ?? Number.POSITIVE_INFINITY);
  const width = layout.columns.length;
  if ((maxRows - layout.titleLines.length - Number(layout.header)) * width > MAX_TABLE_CELLS) {
    const size = `${counted(maxRows, "line")} of ${counted(width, "column")}`;
    throw new Error(`With ${size}, this table passes the limit of ${spelled(MAX_TABLE_CELLS)} cells.`);
  }
  const chosen = layout.columns.map(({ name }, index) => options.chosenType?.(name, index));
  for (const [index, column] of layout.columns.entries()) column.type = chosen[index] ?? column.type;
  yield 0;

  const decimal = options.decimal ?? (bare.isCode ? "." : findDecimal(bare.text, layout));
  const columns = layout.columns.map((column): Column => {
    return { ...column, cells: column.type === "numbers" ? new Float64Array(maxRows) : [], faults: new Map() };
  });
  const readers = columns.map((column, index) => cellReader(column, decimal, chosen[index] !== undefined));
  const places = columns.map(({ place }) => place);
  const isUsed = new Set(places);
  const hasGaps = places.at(-1) !== width - 1;
  const lines = new Uint32Array(maxRows);
  const { commentCount } = bare;
  const table: Table = { layout, decimal, rowCount: 0, columns, lines, overlong: [], footer: [], commentCount };
  const rowsPerSlice = Math.ceil(CELLS_PER_SLICE / width);
  const lastRows: Row[] = [];
  for (const row of rowsOf(bare.text, layout.separator)) {
    if (row.line < layout.firstLine) continue;
    if (table.rowCount === maxRows) break;
    const { cells } = row;
    const index = table.rowCount++;
    lines[index] = row.line;
    for (let column = 0; column < width; column++) readers[column]?.(cells[places[column] ?? 0] ?? "", index);
    const mayBeOverlong = hasGaps || cells.length > width;
    if (mayBeOverlong && cells.some((cell, place) => cell && cell !== FOOTNOTE_MARK && !isUsed.has(place)))
      table.overlong.push(index);
    if (lastRows.push(row) > MAX_FOOTER_ROWS) lastRows.shift();
    if (table.rowCount % rowsPerSlice === 0) yield table.rowCount / maxRows;
  }
  table.footer = footerOf(lastRows, columns, table.rowCount, decimal);
  keepRows(table, table.rowCount - table.footer.length);
  return table;
}

export function readTable(source: unknown, options: ReadOptions = {}): Table {
  return runAtOnce(readTableInSlices(source, options));
}

/** A row that cannot be used. */
export interface Fault {
  row: number;
  message: string;
  column?: Column;
}

function whatIsWrong(cell: string, decimal: Decimal): string {
  if (cell.includes(UNREADABLE))
    return `${quoted(cell)} has letters that could not be read. Choose the file's encoding`;
  if (cell === "") return "the value is missing";
  if (isMissing(cell) || Math.abs(readNumber(cell, decimal)) <= MAX_NUMBER) return `the value is missing (${cell})`;
  return `${quoted(cell)} is not a number${Number.isNaN(readNumber(cell, decimal)) ? "" : " within ±1e30"}`;
}

/** The earliest fault of these columns or of the table itself. */
export function firstFault(table: Table, columns: Column[]): Fault | undefined {
  let first: Fault | undefined;
  const [overlong] = table.overlong;
  if (overlong !== undefined) {
    const width = counted(table.columns.length, "column");
    first = { row: overlong, message: `Line ${table.lines[overlong]} has more cells than the ${width} of the table.` };
  }
  for (const column of columns) {
    const [fault] = column.faults;
    if (!fault || (first && first.row <= fault[0])) continue;
    const [row, cell] = fault;
    const message = `Line ${table.lines[row]}, column ${quoted(column.name)}: ${whatIsWrong(cell, table.decimal)}.`;
    first = { row, message, column };
  }
  return first;
}

export function faultyRows(table: Table, columns: Column[]): Set<number> {
  const rows = new Set(table.overlong);
  for (const { faults } of columns) for (const row of faults.keys()) rows.add(row);
  return rows;
}

export interface ParseOptions extends TableOptions {
  /** The names of columns to take as text, just as they are written. */
  labels?: string[];
}

function checkOptions({ separator, decimal, header, labels, ...others }: ParseOptions): void {
  const isValid =
    Object.keys(others).length === 0 &&
    [undefined, ".", ","].includes(decimal) &&
    [undefined, true, false].includes(header) &&
    (labels === undefined || Array.isArray(labels)) &&
    (separator === undefined || (typeof separator === "string" && /^([^"\r]| {2})$/.test(separator)));
  if (isValid) return;
  throw new Error(
    'The options are separator (one character), decimal ("." or ","), header (true or false) and labels (a list of names).',
  );
}

export function parseTable(text: string, options?: ParseOptions): { columns: string[]; rows: (number | string)[][] } {
  checkOptions(options ?? {});
  const labels = options?.labels ?? [];
  let table: Table;
  try {
    table = readTable(text, { ...options, chosenType: (name) => (labels.includes(name) ? "labels" : undefined) });
  } catch (error) {
    if (!(error instanceof Ambiguity)) throw error;
    const values = error.values.map((value) => JSON.stringify(value)).join(" or ");
    throw new Error(`${error.message} The option ${error.option} can be ${values}.`);
  }
  const columns = table.columns.map(({ name }) => name);
  const unknown = labels.find((name) => !columns.includes(name));
  if (unknown !== undefined) throw new Error(`The option labels names ${quoted(String(unknown))}, which is no column.`);
  const fault = firstFault(table, table.columns);
  if (fault) throw new Error(fault.message);
  const rows = Array.from({ length: table.rowCount }, (_, row) => table.columns.map(({ cells }) => cells[row] ?? ""));
  return { columns, rows };
}
