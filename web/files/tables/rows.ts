/** From text to rows of cells. */

import Papa from "papaparse";

export interface Row {
  line: number;
  cells: string[];
}

export const SPACES = " ";
/** Two or more spaces, as between aligned columns whose labels hold single ones. */
export const WIDE_SPACES = "  ";
export const NO_SEPARATOR = "\n";

/** Stands in for separators that Papa Parse cannot take. No text file uses it. */
const UNIT_SEPARATOR = "\u001f";
/** In characters. Chunks keep a large file from being split all at once. */
const CHUNK = 2 ** 16;

export const filledCount = ({ cells }: Row) => cells.filter(Boolean).length;

function parseChunk(chunk: string, separator: string): Papa.ParseResult<string[]> {
  let text = chunk;
  let delimiter = separator === NO_SEPARATOR ? UNIT_SEPARATOR : separator;
  if (separator === SPACES) {
    text = chunk.replace(/[ \t]{2,}|\t/g, " ").replace(/^ | $/gm, "");
  } else if (separator === WIDE_SPACES) {
    const lines = chunk.split("\n").map((line) => line.trim());
    text = lines.join("\n").replace(/[ \t]{2,}|\t/g, UNIT_SEPARATOR);
    delimiter = UNIT_SEPARATOR;
  }
  return Papa.parse<string[]>(text, { delimiter, newline: "\n" });
}

/** The rows that are not blank, with their cells trimmed. */
export function* rowsOf(text: string, separator: string): Generator<Row, void> {
  let line = 1;
  let start = 0;
  let size = CHUNK;
  while (start < text.length) {
    const lineBreak = text.indexOf("\n", start + size);
    const end = lineBreak < 0 ? text.length : lineBreak;
    // Papa Parse allows spaces after a closing quote before a line break, but not at the very end.
    const chunk = `${text.slice(start, end)}\n`;
    const { data, errors } = parseChunk(chunk, separator);
    const [error] = errors;
    if (error?.code === "MissingQuotes" && end < text.length) {
      // The chunk may have ended within a cell of several lines.
      size *= 4;
      continue;
    }
    const hasQuotes = chunk.includes('"');
    for (const cells of data.slice(0, error ? error.row : -1)) {
      const lineCount = hasQuotes ? cells.join("").split("\n").length : 1;
      for (let place = 0; place < cells.length; place++) {
        const cell = cells[place] ?? "";
        // Papa Parse takes a quote after a space as part of the cell.
        cells[place] = (hasQuotes ? cell.replace(/^\s+"(.*)"\s*$/, "$1") : cell).trim();
      }
      if (cells.some(Boolean)) yield { line, cells };
      line += lineCount;
    }
    if (error) throw new Error(`Line ${line} has a quotation mark that is not closed where its cell ends.`);
    start = end + 1;
    size = CHUNK;
  }
}

/** The first rows, until either limit is reached. */
export function firstRows(text: string, separator: string, maxRows: number, maxCells: number): Row[] {
  const rows: Row[] = [];
  let cellCount = 0;
  for (const row of rowsOf(text, separator)) {
    rows.push(row);
    cellCount += row.cells.length;
    if (rows.length >= maxRows || cellCount >= maxCells) break;
  }
  return rows;
}
