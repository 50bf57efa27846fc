/** One picture to a row of grey values, perhaps with a label, as MNIST is handed out. */

import { isNumber, readNumber } from "../numbers";
import { firstRows, rowsOf } from "../tables/rows";
import { likelySeparators } from "../tables/separator";
import { isCounting } from "../tables/shape";
import { quoted } from "../words";
import type { Block } from "./blocks";

const MIN_PIXELS = 4;
const MAX_GRID_ROWS = 128;
const SAMPLE_ROWS = 20;
const SAMPLE_CELLS = 20_000;
const LABEL_NAME = /^(label|class|target|digit|name|y)$/i;

interface GreyLayout {
  separator: string;
  /** The cells of a row, without an empty one after its last separator. */
  width: number;
  label: "first" | "last" | "none";
  /** Whether the rows are those of a single picture. */
  isGrid?: boolean;
}

interface GreyPictures {
  blocks: Block[];
  /** Given if the pictures can be square, or if the text is one picture's grid. */
  size?: [width: number, height: number];
}

const numberIn = (cell: string) => readNumber(cell, cell.includes(",") ? "," : ".");
const isGrey = (cell: string) => isNumber(cell) && !/^[01]+$/.test(cell) && ![-1, 0, 1].includes(numberIn(cell));
const isSquare = (count: number) => count > MIN_PIXELS && Number.isInteger(Math.sqrt(count));

function isData(cells: string[]): boolean {
  const namesLabels = LABEL_NAME.test(cells[0] ?? "") || LABEL_NAME.test(cells.at(-1) ?? "");
  // pandas numbers the columns, perhaps after an empty corner.
  const numbers = cells[0] === "" ? cells.slice(1) : cells;
  const numbersColumns = numbers[0] === "0" && numbers.length > MIN_PIXELS && isCounting(numbers);
  return cells.length > 2 && isNumber(cells[1] ?? "") && !namesLabels && !numbersColumns;
}

/** Rows from all over the text, since in a file that is sorted by its labels the first rows have only one. */
function spreadRows(text: string, separator: string): string[][] {
  const lines = text.split("\n");
  const stride = Math.ceil(lines.length / SAMPLE_ROWS);
  const spread = lines.filter((_, index) => index % stride === 0).join("\n");
  return [...rowsOf(spread, separator)].map(({ cells }) => cells);
}

function isLabelLast(sample: string[][], width: number): boolean {
  const header = sample.find((cells) => cells.length === width && !isData(cells));
  const data = sample.filter(isData);
  if (data.some((cells) => /^\p{L}/u.test(cells[width - 1] ?? ""))) return true;
  if (header) return LABEL_NAME.test(header[width - 1] ?? "");
  // A corner pixel is nearly always blank.
  const lastValues = new Set(data.map((cells) => cells[width - 1]));
  return data.every(([first]) => first === "0") && lastValues.size > 1;
}

function findGreyLayout(text: string, area: number | undefined): GreyLayout | undefined {
  if (!/[2-9]/.test(text.slice(0, 2 ** 16))) return undefined;
  let separator: string;
  let sample: string[][];
  try {
    [separator = ","] = likelySeparators(text, { mustSplit: true });
    sample = firstRows(text, separator, SAMPLE_ROWS, SAMPLE_CELLS).map(({ cells }) => cells);
  } catch {
    // It is no table, and may be a drawing with a quote in a name.
    return undefined;
  }
  let width = sample.at(-1)?.length ?? 0;
  const inner = sample.filter(isData).flatMap((cells) => cells.slice(1, -1));
  // A single stray value among 0 and 1 is a mistake, which the reader of blocks names.
  if (width < MIN_PIXELS || inner.filter(isGrey).length < 2) return undefined;

  // Ten rows of ten are rather ten labelled pictures of 3×3.
  const rowCount = text.trim().split("\n", MAX_GRID_ROWS + 1).length;
  const isGrid = area ? rowCount > 1 && area === rowCount * width : rowCount === width && !isSquare(width - 1);
  if (isGrid && sample.every(isData)) return { separator, width, label: "none", isGrid };

  // A separator at the end of each row must not be mistaken for a pixel that is missing there.
  const isOneTooWide = area ? width === area + 2 : isSquare(width - 2);
  if (isOneTooWide && sample.every((cells) => cells.at(-1) === "")) width--;
  if (area ? width === area : isSquare(width)) return { separator, width, label: "none" };
  if (area && width !== area + 1)
    throw new Error(
      `These rows have ${width} values, but pictures of this size need ${area}, or one more for a label.`,
    );
  // A quoted name may span lines, which must then stay together.
  if (!text.includes('"')) sample.push(...spreadRows(text, separator));
  return { separator, width, label: isLabelLast(sample, width) ? "last" : "first" };
}

function greyIn(cell: string, line: number): number {
  const grey = numberIn(cell);
  if (grey >= 0 && Number.isFinite(grey)) return grey;
  throw new Error(`Line ${line}: ${quoted(cell)} is not a grey value from 0 up.`);
}

/**
 * Undefined if the text is not of this form. Cells above half of the file's largest value are on.
 * Yields the share that is done.
 */
export function* readGreyRows(text: string, area: number | undefined): Generator<number, GreyPictures | undefined> {
  const layout = findGreyLayout(text, area);
  if (!layout) return undefined;
  const { separator, width, label, isGrid } = layout;
  const blocks: Block[] = [];
  const lineCount = text.split("\n").length;
  let largest = 0;
  for (const { line, cells } of rowsOf(text, separator)) {
    if (cells.length === width + 1 && cells[width] === "") cells.pop();
    if (blocks.length === 0 && !isData(cells)) continue;
    if (cells.length !== width)
      throw new Error(`Line ${line} has ${cells.length} values, but other rows have ${width}.`);
    let name: string | undefined;
    if (label === "first") name = cells.shift();
    if (label === "last") name = cells.pop();
    const values = cells.map((cell) => greyIn(cell, line));
    for (const value of values) largest = Math.max(largest, value);
    blocks.push({ name, lines: [{ line, values }] });
    yield line / lineCount;
  }
  for (const row of blocks.flatMap(({ lines }) => lines)) {
    row.values = row.values.map((value) => Number(2 * value > largest));
    yield 1;
  }
  if (isGrid) return { blocks: [{ lines: blocks.flatMap(({ lines }) => lines) }], size: [width, blocks.length] };
  const pixelCount = label === "none" ? width : width - 1;
  const side = Math.sqrt(pixelCount);
  return { blocks, size: isSquare(pixelCount) ? [side, side] : undefined };
}
