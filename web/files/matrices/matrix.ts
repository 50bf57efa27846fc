/** A square matrix, perhaps with names for its rows and columns. */

import { isNumber } from "../numbers";
import { isCounting } from "../tables/shape";
import { counted, quoted } from "../words";
import { firstThatReads, numbersOf, plainName } from "./cells";

export interface Matrix {
  rows: number[][];
  rowNames?: string[];
  columnNames?: string[];
  /** The cell above the row names, which may say what the rows and the columns are. */
  corner?: string;
}

const isName = (cell = "") => cell !== "" && !isNumber(cell);

/** Names may be numbers where the corner is blank or a word, as pandas and the editor's own tables write them. */
function namedSides([first = [], ...others]: string[][]): { hasHeader: boolean; hasRowNames: boolean } {
  const width = others[0]?.length ?? 0;
  if (others.length === 0) return { hasHeader: false, hasRowNames: false };
  const isCorner = !isNumber(first[0] ?? "") && first.length === width && width === others.length + 1;
  const startsCount = first[1] === others[0]?.[0] || isName(first[1]) || isName(others[0]?.[0]);
  if (isCorner && (startsCount || /[\\╲]/.test(first[0] ?? ""))) return { hasHeader: true, hasRowNames: true };
  const isShort = first.length === width - 1 && first.length === others.length && first[0] === others[0]?.[0];
  if (isShort && first.every((name, index) => name === others[index]?.[0]))
    return { hasHeader: true, hasRowNames: true };
  const numbersColumns = first[0] === "0" && isCounting(first) && others.length === first.length;
  return {
    hasHeader: numbersColumns || (first.slice(1).some(isName) && !first.some(isNumber)),
    hasRowNames: others.every((cells) => isName(cells[0])),
  };
}

export function matrixOf(cells: string[][]): Matrix {
  const { hasHeader, hasRowNames } = namedSides(cells);
  const body = cells.slice(Number(hasHeader));
  const size = body.length;
  const start = Number(hasRowNames);
  const withoutEmptyEnd = (row: string[]) => (row.slice(size).some(Boolean) ? row : row.slice(0, size));
  const rows = body.map((row) => withoutEmptyEnd(row.slice(start)));
  const uneven = rows.findIndex((row) => row.length !== size);
  if (uneven >= 0) {
    const found = counted(rows[uneven]?.length ?? 0, "number");
    throw new Error(`Row ${uneven + 1} has ${found}, but a square matrix of ${counted(size, "row")} needs ${size}.`);
  }
  const header = hasHeader ? (cells[0] ?? []) : undefined;
  if (header && (header.length < size || header.length > size + 1))
    throw new Error(`The first row has ${counted(header.length, "name")}, but the matrix has ${size} columns.`);
  // People leave the missing links of a named matrix blank.
  const entries = rows.flat().map((cell) => (cell === "" && hasHeader && hasRowNames ? "0" : cell));
  const numbers = numbersOf(entries, (index) => `Row ${Math.floor(index / size) + 1}, column ${(index % size) + 1}`);
  return {
    rows: rows.map((_, row) => numbers.slice(row * size, (row + 1) * size)),
    rowNames: hasRowNames ? body.map(([name = ""]) => plainName(name)) : undefined,
    columnNames: header?.slice(-size).map(plainName),
    corner: header && header.length > size ? header[0] : undefined,
  };
}

/** With its columns in the order of its rows, where both have names. */
export function alignedRows({ rows, rowNames, columnNames }: Matrix): number[][] {
  if (!rowNames || !columnNames || rowNames.every((name, index) => name === columnNames[index])) return rows;
  const places = rowNames.map((name) => columnNames.indexOf(name));
  const stray = rowNames[places.indexOf(-1)];
  if (stray !== undefined) throw new Error(`The row ${quoted(stray)} has no column of the same name.`);
  if (new Set(places).size < places.length)
    throw new Error("Two rows have the same name, so their columns are unclear.");
  return rows.map((row) => places.map((place) => row[place] ?? 0));
}

export function readMatrix(text: string): Matrix {
  return firstThatReads(text, matrixOf);
}
