/** How the text of a table is laid out: its separator, its title and header, its decimal mark and its columns. */

import Papa from "papaparse";
import { type Decimal, decimalOf, isMissing, isNumber } from "./numbers";
import { quoted } from "./words";

export interface TableOptions {
  /** A space stands for any run of spaces, and a line break for a single column. */
  separator?: string;
  decimal?: Decimal;
  header?: boolean;
}

export interface Layout {
  separator: string;
  header: boolean;
  /** The lines above the table, and the first that holds data. */
  titles: number[];
  firstLine: number;
  /** `place` counts the cells of a line from 0. */
  columns: { place: number; name: string; isNumeric: boolean }[];
}

interface Row {
  line: number;
  cells: string[];
}

/** Enough rows to tell the layout by. */
const SAMPLE_ROWS = 500;
const SAMPLE_CELLS = 2_000_000;
const CHUNK = 2 ** 18;

const filled = ({ cells }: Row) => cells.filter(Boolean).length;

/** Visits each row that is not blank, with its cells trimmed, until `visit` returns true. */
export function eachRow(text: string, separator: string, visit: (row: Row) => unknown): void {
  const hasQuotes = text.includes('"');
  let line = 1;
  const config = {
    delimiter: separator === "\n" ? "\u001f" : separator,
    newline: "\n" as const,
    // Chunks keep a large file from being split into lines all at once. A text with quotes is never split so, and
    // after an unclosed quote each chunk would be read again with all those before it.
    chunkSize: hasQuotes ? undefined : CHUNK,
    step({ data, errors }: Papa.ParseStepResult<string[]>, parser: Papa.Parser) {
      if (errors.length > 0)
        throw new Error(`Line ${line} has a quotation mark that is not closed where its cell ends.`);
      // Papa Parse takes a quote after a space as part of the cell.
      const cells = data.map((cell) => (hasQuotes ? cell.replace(/^\s+"(.*)"\s*$/, "$1") : cell).trim());
      if (cells.some(Boolean) && visit({ line, cells })) parser.abort();
      line += hasQuotes ? data.join("").split("\n").length : 1;
    },
  };
  const lines = separator === " " ? text.replace(/[ \t]+/g, " ").replace(/^ | $/gm, "") : text;
  // Papa Parse allows spaces after a closing quote before a line break, but not at the very end.
  Papa.parse(hasQuotes ? `${lines}\n` : lines, config);
}

function sample(text: string, separator: string): Row[] {
  const rows: Row[] = [];
  let cells = 0;
  eachRow(text, separator, (row) => {
    cells += row.cells.length;
    return rows.push(row) >= SAMPLE_ROWS || cells >= SAMPLE_CELLS;
  });
  return rows;
}

/** The number of cells that most rows have. A tie goes to the longer rows. */
function usualWidth(rows: Row[]): number {
  const votes: number[] = [];
  for (const { cells } of rows) votes[cells.length] = (votes[cells.length] ?? 0) + 1;
  return votes.lastIndexOf(Math.max(...votes.filter(Boolean)));
}

/** Whether most rows fall into several cells, or all rows below a title do. */
function splits(text: string, separator: string): boolean {
  const rows = sample(text, separator);
  const isSplit = ({ cells }: Row) => cells.length > 1 && (separator !== " " || cells.some(isNumber));
  const split = rows.filter(isSplit);
  if (separator === " " && split.every(({ cells }) => /^-?\d{1,3}( \d{3})+(,\d+)?$/.test(cells.join(" "))))
    return false;
  const fillsEnd = split.length > (separator === "\t" ? 0 : 1) && rows.slice(-split.length).every(isSplit);
  return 2 * split.length > rows.length || fillsEnd;
}

/** Commas come late because they also occur within numbers, which misleads a guess by the count of cells alone. */
function findSeparator(text: string): string {
  const fits = (separator: string) => {
    try {
      return splits(text, separator);
    } catch {
      // Quotes that are out of place for one separator may be right for another.
      return false;
    }
  };
  // If none fits, the one next to a quote leads to the message that names the line.
  const isByQuote = (separator: string) => text.includes(`${separator}"`) || text.includes(`"${separator}`);
  return ["\t", ";", "|", ",", " "].find(fits) ?? ["\t", ";", ","].find(isByQuote) ?? "\n";
}

/** How many rows lie above the table. Those are comments, or have fewer cells than its rows do. */
function countTitles(rows: Row[], width: number): number {
  if (width <= 1) return Math.max(0, rows.findIndex(({ cells }) => cells.some(isNumber)) - 1);
  const fullest = Math.max(...rows.filter(({ cells }) => cells.length === width).map(filled));
  const isTitle = (row: Row) => {
    const [count, isShort] = [filled(row), row.cells.length < width];
    const isAlone = count === 1 && row.cells[0] !== "";
    return row.cells[0]?.startsWith("# ") || 2 * count < fullest || (count < fullest && (isShort || isAlone));
  };
  return Math.max(
    0,
    rows.findIndex((row) => !isTitle(row)),
  );
}

function hasHeader(first: Row, body: Row[], isNumeric: (place: number) => boolean): boolean {
  const numeric = first.cells.filter((cell, place) => isNumeric(place) && !isMissing(cell));
  const word = numeric.find((cell) => !isNumber(cell));
  if (word !== undefined && numeric.some(isNumber)) {
    throw new Error(
      `Line ${first.line} has both numbers and the text ${quoted(word)} above numbers. Say whether it is a header.`,
    );
  }
  if (numeric.length > 0) return word !== undefined;
  const recurs = (cell: string, place: number) => cell !== "" && body.some(({ cells }) => cells[place] === cell);
  return !first.cells.some(isNumber) && !first.cells.some(recurs);
}

export function findLayout(text: string, options: TableOptions): Layout {
  const separator = options.separator ?? findSeparator(text);
  const rows = sample(text, separator);
  const width = Math.max(1, usualWidth(rows.filter((row) => filled(row) > 1)));
  const start = countTitles(rows, width);
  const [titles, [first, ...body]] = [rows.slice(0, start), rows.slice(start)];
  if (!first) throw new Error("There is no table here: the text is empty.");

  const isNumericIn = (rows: Row[]) => (place: number) => {
    const given = rows.map(({ cells }) => cells[place] ?? "").filter((cell) => !isMissing(cell));
    return given.length > 0 && 2 * given.filter(isNumber).length >= given.length;
  };
  const header = options.header ?? hasHeader(first, body, isNumericIn(body));
  const data = header ? body : [first, ...body];
  if (!data[0]) throw new Error(`There are no rows of data under the header in line ${first.line}.`);
  const short = titles.find(({ cells }) => !header && cells.some(isNumber));
  if (short) throw new Error(`Line ${short.line} has ${filled(short)} cells, fewer than the rows below it.`);
  const isHalved = ({ cells }: Row) => /^-?\d+,\d+$/.test(cells.join(","));
  if (!options.separator && separator === "," && !header && titles.length > 0 && data.every(isHalved)) {
    throw new Error(`Line ${first.line} may be one number with a decimal comma, or two numbers. Choose the separator.`);
  }
  const places = Array.from(
    { length: header ? first.cells.length : Math.max(width, first.cells.length) },
    (_, place) => place,
  );
  const used = places.filter((place) => [first, ...body].some(({ cells }) => cells[place]));
  const column = (place: number, index: number) => {
    const name = (header && first.cells[place]?.replace(/\s+/g, " ")) || `column ${index + 1}`;
    return { place, name, isNumeric: isNumericIn(data)(place) };
  };
  return {
    separator,
    header,
    titles: titles.map(({ line }) => line),
    firstLine: data[0].line,
    columns: used.map(column),
  };
}

/** From the first number that allows only one reading. */
export function findDecimal(text: string, { separator, firstLine, columns }: Layout): Decimal {
  const numeric = columns.filter(({ isNumeric }) => isNumeric);
  let [found, doubt]: [Decimal | undefined, string | undefined] = [undefined, undefined];
  eachRow(text, separator, ({ line, cells }) => {
    for (const { place, name } of line < firstLine ? [] : numeric) {
      const cell = cells[place] ?? "";
      const mark = decimalOf(cell);
      // Files that are separated by commas or spaces come from programs that write decimal points.
      const isUsual = mark === "either" && ", ".includes(separator) && !cell.includes(",");
      if (mark !== "either") found ??= mark;
      else if (!isUsual) doubt ??= `Line ${line}, column ${quoted(name)}: ${cell} may have decimals or thousands.`;
    }
    return found;
  });
  if (!found && doubt) throw new Error(`${doubt} Choose the decimal mark.`);
  return found ?? ".";
}
