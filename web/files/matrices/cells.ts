/** What the readers of lists, matrices and edge lists share: rows of cells, and numbers with one decimal mark. */

import { limitTableText } from "../limits";
import { type Decimal, decimalOf, readNumber } from "../numbers";
import { bareText } from "../tables/dialects";
import { firstRows, SPACES } from "../tables/rows";
import { likelySeparators } from "../tables/separator";
import { plainText } from "../text";
import { quoted, spelled } from "../words";

/** Room for every link among 1,024 units, with three cells to each. */
const MAX_CELLS = 3_200_000;
const MAX_WEIGHT = 1e12;

/** The text's rows of cells, for each separator that is about as likely as the best. */
function likelyRows(source: string): string[][][] {
  const plain = plainText(source);
  limitTableText(plain);
  const bare = bareText(plain);
  // On a single line, semicolons part the rows, as in MATLAB.
  const text = bare.text.trim().includes("\n") ? bare.text : bare.text.replaceAll(";", "\n");
  const separators = bare.isCode ? [SPACES] : likelySeparators(text, { mustSplit: true });
  return separators.map((separator) => {
    const rows = firstRows(text, separator, MAX_CELLS, MAX_CELLS).map(({ cells }) => cells);
    if (rows.length === 0) throw new Error("There are no numbers here.");
    if (rows.reduce((total, cells) => total + cells.length, 0) >= MAX_CELLS)
      throw new Error(`This text passes the limit of ${spelled(MAX_CELLS)} cells.`);
    const margin = rows.every((cells) => cells.at(-1) === "") ? -1 : undefined;
    const indent = rows.every((cells) => cells[0] === "") ? 1 : 0;
    return rows.map((cells) => cells.slice(indent, margin));
  });
}

/** `place` names a cell in a message. A point counts as a decimal point unless another cell shows otherwise. */
export function numbersOf(cells: string[], place: (index: number) => string): number[] {
  const marks = cells.map(decimalOf);
  const decimal = marks.find((mark): mark is Decimal => mark === "." || mark === ",");
  const unclear = decimal ? -1 : cells.findIndex((cell, index) => marks[index] === "either" && cell.includes(","));
  const cell = cells[unclear];
  if (cell !== undefined) {
    const spellings = `${readNumber(cell, ",")} or ${readNumber(cell, ".")}`;
    throw new Error(`${place(unclear)}: the comma in ${cell} may mark decimals or thousands. Write ${spellings}.`);
  }
  return cells.map((cell, index) => {
    const value = readNumber(cell, decimal ?? ".");
    if (Math.abs(value) <= MAX_WEIGHT) return value;
    if (cell === "") throw new Error(`${place(index)} is empty.`);
    if (marks[index] && marks[index] !== decimal && Number.isNaN(value))
      throw new Error(`${place(index)}: ${quoted(cell)} has another decimal mark than the numbers before it.`);
    throw new Error(`${place(index)}: ${quoted(cell)} is not a number${Number.isNaN(value) ? "" : " within ±1e12"}.`);
  });
}

/** The first reading that succeeds, or else the likeliest one's error. */
export function firstThatReads<Result>(text: string, read: (rows: string[][]) => Result): Result {
  let firstError: unknown;
  for (const rows of likelyRows(text)) {
    try {
      return read(rows);
    } catch (error) {
      firstError ??= error;
    }
  }
  throw firstError;
}

/** Without the apostrophe that keeps a spreadsheet from running it. */
export const plainName = (cell: string) => cell.replace(/^'(?=[=+\-@＝＋－＠])/, "").normalize();
