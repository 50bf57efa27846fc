/** Whether a table's columns have names, and where they stand. */

import { isMissing, isNumber, readNumber } from "../numbers";
import { quoted } from "../words";
import { isDate } from "./dates";
import { Ambiguity } from "./options";
import { firstRows, NO_SEPARATOR, type Row, SPACES, WIDE_SPACES } from "./rows";
import { areMostlyNumbers, cellsAt, isCounting, type Shape } from "./shape";

/** Nobody lines up more columns by hand, and matching them takes the square of their number. */
const MAX_ALIGNED_COLUMNS = 200;

const isYear = (cell: string) => /^(1[89]|20)\d\d$/.test(cell);

function ask(message: string): never {
  throw new Ambiguity(`${message} Say whether it is a header.`, "header", [true, false]);
}

/** Whether 0 lies further from these numbers than they are spread. */
function areFarFromZero(cells: string[]): boolean {
  const values = cells.map((cell) => readNumber(cell, "."));
  const min = Math.min(...values);
  const max = Math.max(...values);
  return values.length > 2 && Math.max(min, -max) > max - min;
}

/** pandas numbers columns that have no names, and statistics name theirs by years. */
function isNumberedHeader(first: Row, body: Row[], numbered: number[]): boolean {
  const numbers = numbered.map((place) => first.cells[place] ?? "");
  const below = (place: number) => cellsAt(body, place);
  if (numbers.length > 1 && numbers.every(isYear) && !numbered.some((place) => below(place).some(isYear))) return true;
  if (!isCounting(numbers) || Number(numbers[0]) > 1) return false;
  // Markdown's bars leave an empty margin before the index.
  const index = Math.max(0, body[0]?.cells.findIndex(Boolean) ?? 0);
  if (first.cells[index] === "" && below(index).length === body.length && body.length > 0) return true;
  if (first.cells.length === 1 && numbers[0] === "0" && areFarFromZero(below(0)))
    ask(`Line ${first.line} may number the column, or hold its first value.`);
  if (numbers.length < 2) return false;

  // A name above a column in which every label comes up again.
  const namesLabels = (cell: string, place: number) => {
    const labels = below(place);
    if (isNumber(cell) || isMissing(cell) || isDate(cell) || labels.includes(cell)) return false;
    return areMostlyNumbers(labels) || 2 * new Set(labels).size <= labels.length;
  };
  if (first.cells.some(namesLabels)) return true;
  if (numbers[0] !== "0") return false;
  if (numbers.length > 4) return !isCounting(numbered.map((place) => body[0]?.cells[place] ?? ""));
  // A first column that counts on from 0 shows the line to be a row like the others.
  if (first.cells.length > numbers.length || (body.length > 1 && isCounting(["0", ...below(0)]))) return false;
  const allHaveDecimals = numbered.every((place) => below(place).every((cell) => /[.,]/.test(cell)));
  if (numbers.length > 2 && allHaveDecimals) return true;
  const fitsIn = numbered.every((place) => below(place).includes(first.cells[place] ?? ""));
  if (allHaveDecimals || (numbers.length > 2 && !fitsIn && body.length > 2))
    ask(`Line ${first.line} may number the columns, or hold their first values.`);
  return false;
}

export function isHeader(first: Row, body: Row[]): boolean {
  const places = [...first.cells.keys()].filter((place) => !isMissing(first.cells[place] ?? ""));
  const numeric = places.filter((place) => areMostlyNumbers(cellsAt(body, place)));
  const numbered = numeric.filter((place) => isNumber(first.cells[place] ?? ""));
  if (numbered.length > 0 && isNumberedHeader(first, body, numbered)) return true;
  const namesDates = (place: number) => {
    const below = cellsAt(body, place);
    return !/\d/.test(first.cells[place] ?? "") && below.length > 1 && below.every(isDate);
  };
  if (places.some(namesDates)) return true;
  const word = numeric.map((place) => first.cells[place] ?? "").find((cell) => !isNumber(cell));
  if (word !== undefined && numbered.length > 0)
    ask(`Line ${first.line} has both numbers and the text ${quoted(word)} above numbers.`);
  if (numeric.length > 0) return word !== undefined;
  const recurs = (cell: string, place: number) => cell !== "" && body.some(({ cells }) => cells[place] === cell);
  return !first.cells.some((cell, place) => isNumber(cell) || isDate(cell) || recurs(cell, place));
}

/** R and pandas print no name above the row names, so their header is a cell short. pandas adds it on the next line. */
export function shortHeader({ width, titles, rows }: Shape): { names: string[]; lineCount: number } | undefined {
  const rowNames = rows.map(({ cells }) => cells[0] ?? "");
  const areRowNames = new Set(rowNames).size === rows.length && !rowNames.some((name) => /^-?\d*[.,]\d+$/.test(name));
  if (width < 2 || !areRowNames) return undefined;
  const isNames = (row: Row | undefined): row is Row =>
    row?.cells.length === width - 1 &&
    (row.cells.every((cell) => cell && !isNumber(cell)) || (row.cells[0] === "0" && isCounting(row.cells)));
  const last = titles.at(-1);
  const beforeLast = titles.at(-2);
  if (last?.line !== (rows[0]?.line ?? 0) - 1) return undefined;
  if (width > 2 && last.cells.length === 1 && isNames(beforeLast))
    return { names: [...last.cells, ...beforeLast.cells], lineCount: 2 };
  return isNames(last) ? { names: ["", ...last.cells], lineCount: 1 } : undefined;
}

/** In printed tables a name may hold spaces, and ends just where its column's values do. */
export function alignedHeader(text: string, firstRow: Row): string[] | undefined {
  const [above = "", below = ""] = text.split("\n", firstRow.line).slice(-2);
  const names: string[] = [];
  let start = 0;
  for (const [place, cell] of firstRow.cells.entries()) {
    const end = below.indexOf(cell, start) + cell.length;
    const name = above.slice(start, end);
    const isRowNames = place === 0 && !name.trim();
    const endsHere = name.length === end - start && /\S$/.test(name) && !above[end]?.trim();
    if (!isRowNames && (!endsHere || isNumber(name.trim()))) return undefined;
    names.push(name.trim());
    start = end;
  }
  return names.length > 1 && !above.slice(start).trim() ? names : undefined;
}

/** The names in a comment such as `# x y label`, if it has one for each column. */
export function commentHeader(comment: string, separator: string, width: number): string[] | undefined {
  const bare = comment.replace(/^[#%/]+/, "").trim();
  const attempts: [text: string, separator: string][] = [
    [bare, separator],
    // The mark itself can be the name of a column of row numbers.
    [/^#[,;\t|]/.test(comment) ? comment : "", separator],
    [bare, ","],
    [separator === NO_SEPARATOR ? "" : bare, SPACES],
    [separator === NO_SEPARATOR ? "" : bare, WIDE_SPACES],
  ];
  if (/^#[,;|]/.test(comment)) attempts.shift();
  for (const [text, separator] of attempts) {
    try {
      const names = firstRows(text, separator, 1, 1)[0]?.cells ?? [];
      if (names.length === width && !names.some(isNumber)) return names;
    } catch {
      // A comment may use quotes as it likes.
    }
  }
  return undefined;
}

/** For each cell of the row, the words of the comment that stand above it. Undefined if they do not line up. */
function wordsAbove(comment: string, row: string): string[] | undefined {
  const cells = [...row.matchAll(/\S+/g)];
  const phrases = [...comment.replace(/^\s*[#%/]+/, (mark) => " ".repeat(mark.length)).matchAll(/\S+(?: \S+)*/g)];
  if (phrases.length < 2 || phrases.length > cells.length) return undefined;
  const words = cells.map(() => "");
  for (const { 0: phrase, index: start } of phrases) {
    const below = cells.filter(({ 0: cell, index }) => index < start + phrase.length && start < index + cell.length);
    const place = below[0] ? cells.indexOf(below[0]) : -1;
    if (below.length !== 1 || words[place] || isNumber(phrase)) return undefined;
    words[place] = phrase;
  }
  return words;
}

/** Names that stand above their columns in the last comments, as in NOAA's records. Some columns may have none. */
export function alignedCommentHeader(comments: string[], text: string, firstRow: Row): string[] | undefined {
  if (firstRow.cells.length > MAX_ALIGNED_COLUMNS) return undefined;
  const row = text.split("\n", firstRow.line).at(-1) ?? "";
  let names = firstRow.cells.map(() => "");
  for (const comment of [...comments].reverse()) {
    const words = wordsAbove(comment, row);
    if (words?.length !== names.length) break;
    names = names.map((name, place) => `${words[place]} ${name}`.trim());
  }
  return 2 * names.filter(Boolean).length > names.length ? names : undefined;
}
