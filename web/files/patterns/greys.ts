/** One picture to a row of grey values, perhaps with a label, as MNIST is handed out. */

import { isNumber, readNumber } from "../numbers";
import { firstRows, rowsOf } from "../tables/rows";
import { likelySeparators } from "../tables/separator";
import { quoted } from "../words";
import type { Block } from "./blocks";

const MIN_PIXELS = 4;
const SAMPLE_ROWS = 20;
const SAMPLE_CELLS = 20_000;
const LABEL_NAME = /^(label|class|target|digit|name|y)$/i;

const isGrey = (cell: string) =>
  isNumber(cell) && !/^[01]+$/.test(cell) && ![-1, 0, 1].includes(readNumber(cell, cell.includes(",") ? "," : "."));
const isSquare = (count: number) => count > MIN_PIXELS && Number.isInteger(Math.sqrt(count));

/**
 * Undefined if the text is not of this form. Cells above half of the file's largest value are on. Without an `area`,
 * the pictures must be square.
 */
export function readGreyRows(text: string, area: number | undefined): { blocks: Block[]; side?: number } | undefined {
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
  const written = sample.at(-1)?.length ?? 0;
  // A separator at the end of each row must not be mistaken for a pixel that is missing there.
  const mayEndInSeparator = area ? written === area + 2 : isSquare(written - 2);
  const hasEmptyEnd = mayEndInSeparator && sample.every((cells) => cells.at(-1) === "");
  if (hasEmptyEnd) for (const cells of sample) cells.pop();
  const width = written - Number(hasEmptyEnd);
  const isData = (cells: string[]) =>
    cells.length > 2 &&
    isNumber(cells[1] ?? "") &&
    !LABEL_NAME.test(cells[0] ?? "") &&
    !LABEL_NAME.test(cells.at(-1) ?? "");
  const data = sample.filter(isData);
  // A single stray value among 0 and 1 is a mistake, which the other reader names.
  if (width < MIN_PIXELS || data.flatMap((cells) => cells.slice(1, -1)).filter(isGrey).length < 2) return undefined;
  const hasLabels = area ? width === area + 1 : !isSquare(width);
  const pixelCount = width - Number(hasLabels);
  if (area && pixelCount !== area)
    throw new Error(
      `These rows have ${width} values, but pictures of this size need ${area}, or one more for a label.`,
    );

  const header = sample.find((cells) => cells.length === width && !isData(cells));
  const varies = (place: number) => new Set(data.map((cells) => cells.at(place))).size > 1;
  const isNamedLast = LABEL_NAME.test(header?.at(-1) ?? "") || data.some((cells) => /^\p{L}/u.test(cells.at(-1) ?? ""));
  // A corner pixel is nearly always blank.
  const isLabelLast = isNamedLast || (!header && data[0]?.[0] === "0" && !varies(0) && varies(-1));

  const blocks: Block[] = [];
  let largest = 0;
  for (const { line, cells } of rowsOf(text, separator)) {
    if (hasEmptyEnd && cells.at(-1) === "") cells.pop();
    if (blocks.length === 0 && !isData(cells)) continue;
    if (cells.length !== width)
      throw new Error(`Line ${line} has ${cells.length} values, but other rows have ${width}.`);
    const name = hasLabels ? (isLabelLast ? cells.pop() : cells.shift()) : undefined;
    const values = cells.map((cell) => {
      const value = readNumber(cell, cell.includes(",") ? "," : ".");
      if (!(value >= 0 && value < Infinity))
        throw new Error(`Line ${line}: ${quoted(cell)} is not a grey value from 0 up.`);
      largest = Math.max(largest, value);
      return value;
    });
    blocks.push({ name, lines: [{ line, values }] });
  }
  for (const row of blocks.flatMap(({ lines }) => lines))
    row.values = row.values.map((value) => Number(2 * value > largest));
  return { blocks, side: isSquare(pixelCount) ? Math.sqrt(pixelCount) : undefined };
}
