/** Chooses the separator by how well each candidate explains the first rows: even widths, and columns of one type. */

import { isMissing, isNumber } from "../numbers";
import { isDate } from "./dates";
import { Ambiguity } from "./options";
import { firstRows, NO_SEPARATOR, type Row, SPACES, WIDE_SPACES } from "./rows";
import { cellsAt, isCounting, type Shape, shapeOf } from "./shape";

/** Of two that give the same cells, the earlier is named. */
export const SEPARATORS: [separator: string, name: string][] = [
  ["\t", "Tab"],
  [";", "Semicolon"],
  ["|", "Bar"],
  [",", "Comma"],
  [SPACES, "Spaces"],
  [WIDE_SPACES, "Wide spaces"],
  [NO_SEPARATOR, "None"],
];

const SAMPLE_ROWS = 200;
const SAMPLE_CELLS = 20_000;
/** Scores that are closer than this leave the choice to the user. */
const TIE = 0.03;

// What a cell adds to the score, where a number or a date adds 1.
const LABEL = 0.7;
const WHOLE_LINE = 0.6;
/** Any sentence falls into words, so those say the least. */
const WORD = 0.5;
const UNSPLIT = 0.2;

/** The share of its score that a row of the wrong width keeps. */
const UNEVEN = 0.3;
/** Beyond a few, each line of words above the table counts as this much of an unexplained row. */
const FREE_TITLES = 3;
const TITLE_WEIGHT = 0.25;
/** For each sign that a writer meant these columns: a name for each of them, or row numbers in the first. */
const BONUS = 0.1;

interface Candidate {
  separator: string;
  score: number;
  shape: Shape;
}

/** Whether the text still holds a separator, or several numbers. */
const isUnsplit = (cell: string) => /[\t;|]|,(\S|$)|\d\.?,? +[-+]?\.?\d/.test(cell);
const isValue = (cell: string) => !cell.endsWith(",") && (isNumber(cell) || isDate(cell));

function labelScore(cell: string, separator: string): number {
  if (isUnsplit(cell)) return UNSPLIT;
  if (separator === SPACES) return WORD;
  return separator === NO_SEPARATOR ? WHOLE_LINE : LABEL;
}

/** The sum over a column's cells. A label among numbers is unexplained. */
function columnScore(rows: Row[], place: number, width: number, separator: string): number {
  let values = 0;
  let labels = 0;
  let missing = 0;
  let balance = 0;
  for (const { cells } of rows) {
    const cell = cells[place] ?? "";
    const weight = cells.length === width ? 1 : UNEVEN;
    if (isMissing(cell)) {
      missing += weight * LABEL;
    } else if (isValue(cell)) {
      values += weight;
      balance++;
    } else {
      labels += weight * labelScore(cell, separator);
      balance--;
    }
  }
  return missing + (balance >= 0 ? values : labels + WORD * values);
}

function hasRowNumbers(rows: Row[]): boolean {
  const numbers = rows.map(({ cells }) => cells[0] ?? "");
  return isCounting(numbers) && numbers.length > (Number(numbers[0]) <= 1 ? 2 : 4);
}

function scoreOf({ width, titles, rows }: Shape, separator: string): number {
  const [first, ...others] = rows;
  if (!first) return 0;
  const isWorded = others.length > 0 && first.cells.some((cell) => !isMissing(cell) && !isValue(cell));
  const isHeader =
    isWorded && !first.cells.every((cell, place) => isValue(cell) === isValue(others[0]?.cells[place] ?? ""));
  const data = isHeader ? others : rows;

  let total = 0;
  for (let place = 0; place < width; place++) total += columnScore(data, place, width, separator) / width;
  let weight = data.length;
  for (const [index, { cells }] of titles.entries()) {
    const looksLikeData = /^[-+]?\.?\d/.test(cells[0] ?? "");
    if (looksLikeData) weight += 1;
    else if (index >= FREE_TITLES) weight += TITLE_WEIGHT;
  }
  let score = total / weight;
  if (isHeader && first.cells.some(isUnsplit)) score -= BONUS;
  else if (isHeader && width > 1 && first.cells.length === width) score += BONUS;
  // One name above `1,5` and `2,6` speaks for decimal commas as much as the count speaks against them.
  const mayBeNamedColumn = separator === "," && width === 2 && titles.length > 0;
  if (width > 1 && !mayBeNamedColumn && hasRowNumbers(data)) score += BONUS;
  return score;
}

/** Whether doubled tabs make some rows too long, which are even once runs of white space count as one. */
function hasStrayTabs(tabs: Candidate | undefined, bySpaces: Shape): boolean {
  if (tabs?.separator !== "\t" || tabs.shape.width !== bySpaces.width) return false;
  const isEven = ({ rows, width }: Shape) => rows.every(({ cells }) => cells.length === width);
  return isEven(bySpaces) && !isEven(tabs.shape);
}

/** The candidates that split the text, best first. */
function rank(text: string): Candidate[] {
  const start = text.trimStart().slice(0, 2 ** 20);
  const candidates: Candidate[] = [];
  let quoteError: unknown;
  for (const [separator] of SEPARATORS) {
    const isSpaces = separator === SPACES || separator === WIDE_SPACES;
    if (separator !== NO_SEPARATOR && !start.includes(separator) && !(isSpaces && start.includes("\t"))) continue;
    try {
      const shape = shapeOf(firstRows(text, separator, SAMPLE_ROWS, SAMPLE_CELLS));
      if (shape.width === 1 && separator !== NO_SEPARATOR) continue;
      // Tabs are seldom there by accident.
      const overlooksTabs = isSpaces && start.includes("\t") && !hasStrayTabs(candidates[0], shape);
      candidates.push({ separator, shape, score: scoreOf(shape, separator) - (overlooksTabs ? BONUS : 0) });
    } catch (error) {
      // Quotes that are out of place for one separator may be right for another.
      if (start.includes(`${separator}"`) || separator === NO_SEPARATOR) quoteError ??= error;
    }
  }
  // Where both give the same cells, single spaces are the safer guess for the rows further down.
  const spaces = candidates.find(({ separator }) => separator === SPACES);
  const wide = candidates.find(({ separator }) => separator === WIDE_SPACES);
  const evenLines = ({ shape }: Candidate) => shape.rows.filter(({ cells }) => cells.length === shape.width).length;
  const areAlike = spaces && wide && spaces.shape.width === wide.shape.width && evenLines(spaces) >= evenLines(wide);
  if (areAlike) spaces.score = Math.max(spaces.score, wide.score);
  candidates.sort((a, b) => b.score - a.score);
  if (quoteError && (candidates[0]?.score ?? 0) < WORD) throw quoteError;
  return candidates;
}

const middleRow = ({ shape }: Candidate) => shape.rows[Math.floor(shape.rows.length / 2)];

function isRival(best: Candidate, other: Candidate): boolean {
  if (best.score - other.score > TIE || best.score < WORD) return false;
  const row = middleRow(best);
  const same = other.shape.rows.find(({ line }) => line === row?.line);
  return same !== undefined && same.cells.filter(Boolean).join("\n") !== row?.cells.filter(Boolean).join("\n");
}

/** The best separator, and after it any that is about as good and gives other cells. */
export function likelySeparators(text: string, { mustSplit = false } = {}): string[] {
  const candidates = rank(text).filter(({ separator }) => !mustSplit || separator !== NO_SEPARATOR);
  const [best] = candidates;
  if (!best) return [NO_SEPARATOR];
  const likely = candidates.filter((other) => other === best || isRival(best, other));
  return likely.map(({ separator }) => separator);
}

export function findSeparator(text: string): string {
  const [best = NO_SEPARATOR, rival] = likelySeparators(text);
  if (rival === undefined) return best;
  const pair = [best, rival];
  const lines = firstRows(text, NO_SEPARATOR, SAMPLE_ROWS, SAMPLE_CELLS);
  const { rows } = shapeOf(lines);
  // One word above `1 234` names one column.
  if (pair.includes(SPACES) && pair.includes(NO_SEPARATOR) && /^\p{L}\S*$/u.test(cellsAt(rows, 0)[0] ?? ""))
    return NO_SEPARATOR;
  const line = (rows.find(({ cells }) => /\d/.test(cells[0] ?? "")) ?? rows[0])?.line;
  let doubt = "can be split in two ways";
  if (pair.includes(NO_SEPARATOR) && pair.includes(","))
    doubt = "may be one number with a comma in it, or several numbers";
  if (pair.includes(NO_SEPARATOR) && pair.includes(SPACES))
    doubt = "may be one number with a space in it, or several numbers";
  throw new Ambiguity(`Line ${line} ${doubt}. Choose the separator.`, "separator", pair);
}
