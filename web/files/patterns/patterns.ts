/** Patterns of on and off, from the forms in which courses hand them out. */

import { limitCount } from "../limits";
import { isNetpbm, readNetpbm } from "../netpbm";
import type { Picture } from "../picture";
import { runAtOnce } from "../slices";
import { plainText } from "../text";
import { type Block, bracketedBlocks, listedBlocks } from "./blocks";
import { plainDrawing } from "./drawings";
import { readGreyRows } from "./greys";
import { isRle, readRle } from "./rle";

export interface PatternOptions {
  width?: number;
  height?: number;
  /** The values are listed column by column. */
  transpose?: boolean;
  invert?: boolean;
}

export interface Patterns {
  width: number;
  height: number;
  patterns: number[][];
  names: (string | undefined)[];
}

type Size = [width: number, height: number];

/** What a text holds, before the options apply. */
interface Contents {
  blocks: Block[];
  /** The size that the text states or shows. It is only asked for if the options give none. */
  size(): Size | undefined;
}

export const MAX_SIDE = 128;
const MAX_CHARACTERS = 32 * 2 ** 20;
const MAX_ROWS = 1_000_000;
/** A width and a height, and perhaps the number of patterns. */
const SIZE_LINE = /^([1-9]\d{0,2})(?: ?[x×,;] ?|[ \t]+)([1-9]\d{0,2})(?:(?:[,;] ?|[ \t]+)([1-9]\d*))?$/;

/** It needs a letter that is no cell, since `# X O` could be a row. */
const COMMENT = /^(?:#+|%+|\/\/) (?=.*[^\P{L}oOxX])(.*)/u;

/** The size that the blocks have as they are written, if they show one. */
function drawnSize(blocks: Block[], isDrawing: boolean): Size | undefined {
  const across = blocks[0]?.lines[0]?.values.length ?? 0;
  const down = blocks[0]?.lines.length ?? 0;
  if (down < 2 && !isDrawing) return undefined;
  for (const { lines } of blocks) {
    const uneven = lines.find(({ values }) => values.length !== across);
    if (uneven)
      throw new Error(`Line ${uneven.line} has ${uneven.values.length} cells, but the first row has ${across}.`);
    if (lines.length !== down)
      throw new Error(`The pattern at line ${lines[0]?.line} has ${lines.length} rows, but the first has ${down}.`);
  }
  // A few very long lines of numbers are more likely one pattern each.
  return !isDrawing && blocks.length === 1 && across >= 16 && across >= 4 * down ? undefined : [across, down];
}

function side(value: number | undefined, field: string): number | undefined {
  if (value === undefined || (Number.isInteger(value) && value >= 1 && value <= MAX_SIDE)) return value;
  throw new Error(`${field} cannot be ${value}: it must be a whole number from 1 to ${MAX_SIDE}.`);
}

function arranged(cells: number[], width: number, height: number, { transpose, invert }: PatternOptions): number[] {
  const source = (cell: number) => (transpose ? (cell % width) * height + Math.floor(cell / width) : cell);
  return cells.map((_, cell) => ((cells[source(cell)] === 1) === Boolean(invert) ? -1 : 1));
}

const withCells = (blocks: Block[]) => blocks.filter(({ lines }) => lines.length > 0);

function oneGrid(values: number[], size: Size, name?: string): Contents {
  return { blocks: [{ name, lines: [{ line: 1, values }] }], size: () => size };
}

/** Where the rows are drawn, they tell which of the numbers is the width. */
function statedSize([, first, second, count]: RegExpExecArray, line: number, blocks: Block[]): Size {
  const rows = blocks.flatMap(({ lines }) => lines);
  const size: Size = [Number(first), Number(second)];
  const cellCount = rows.reduce((total, { values }) => total + values.length, 0);
  if (count && cellCount !== size[0] * size[1] * Number(count))
    throw new Error(`Line ${line} promises ${count} patterns of ${first}×${second}, but ${cellCount} cells follow.`);
  const drawn: Size = [rows[0]?.values.length ?? 0, blocks[0]?.lines.length ?? 0];
  if (count && blocks.length > 1 && drawn[0] * drawn[1] * blocks.length === cellCount && drawn[1] > 1) return drawn;
  return drawn[0] === size[1] ? [size[1], size[0]] : size;
}

function* writtenContents(text: string, area: number | undefined): Generator<number, Contents> {
  // Brackets in a drawing can only be part of a name.
  if (/[[{]\s*[-+−]?\d+[\s,.]/.test(text) && !/^#*\.[#.]*$/m.test(text)) {
    for (const end of "]};=:<") limitCount(text, end, MAX_ROWS, "rows and names");
    const blocks = withCells(bracketedBlocks(text));
    return { blocks, size: () => drawnSize(blocks, false) };
  }
  const greys = yield* readGreyRows(text, area);
  if (greys) return { blocks: greys.blocks, size: () => greys.size };

  // A comment names the pattern below it.
  const written = text.split("\n").map((line) => line.replace(COMMENT, (_, words) => `${words.replace(/:$/, "")}:`));
  const first = written.findIndex((line) => line.trim() && !line.endsWith(":"));
  const firstLine = written[first]?.trim() ?? "";
  const stated = /[2-9]/.test(firstLine) || /^10[ x×]10$/.test(firstLine) ? SIZE_LINE.exec(firstLine) : null;
  if (stated) written[first] = "";
  const lines = plainDrawing(written);
  const blocks = withCells(yield* listedBlocks(lines));
  if (stated) return { blocks, size: () => statedSize(stated, first + 1, blocks) };
  const isDrawing = lines.some((line) => /^[#.]+$/.test(line));
  return { blocks, size: () => drawnSize(blocks, isDrawing) };
}

function* contentsOf(text: string, area: number | undefined): Generator<number, Contents> {
  if (isRle(text)) {
    const { width, height, cells, name } = readRle(text, MAX_SIDE);
    return oneGrid([...cells].map(Math.sign), [width, height], name);
  }
  if (/^#Life 1\.0/.test(text)) throw new Error("This is the form Life 1.05 or 1.06. Save it as RLE.");
  if (isNetpbm(text)) {
    const picture = readNetpbm(new TextEncoder().encode(text));
    const { width, height } = picture;
    return oneGrid(patternOf(picture, width, height, {}), [width, height]);
  }
  return yield* writtenContents(text, area);
}

/** Yields the share that is done. */
export function* readPatternsInSlices(source: unknown, options: PatternOptions): Generator<number, Patterns> {
  const text = plainText(source);
  if (text.length > MAX_CHARACTERS) throw new Error("These patterns pass the limit of 32 MB of text.");
  limitCount(text, "\n", MAX_ROWS, "lines");
  const givenWidth = side(options.width, "width");
  const givenHeight = side(options.height, "height");
  const givenArea = givenWidth && givenHeight && givenWidth * givenHeight;
  const { blocks, size } = yield* contentsOf(text, givenArea);
  const all = blocks.flatMap(({ lines }) => lines);
  if (all.length === 0)
    throw new Error("There are no patterns here. Write cells as 1, 0 and -1, or draw them with # and .");
  const [zero, minus] = [0, -1].map((off) => all.find(({ values }) => values.includes(off)));
  if (zero && minus)
    throw new Error(`Line ${zero.line} has a 0 and line ${minus.line} a -1. Only one of them can stand for off.`);

  const drawn = givenArea ? undefined : size();
  if (options.transpose) drawn?.reverse();
  const width = side(givenWidth ?? drawn?.[0], "The width");
  const height = side(givenHeight ?? drawn?.[1], "The height");
  if (width === undefined || height === undefined) {
    throw new Error(
      `Line ${all[0]?.line} lists ${all[0]?.values.length} cells without a shape. Give the size: a width and a height.`,
    );
  }
  const area = width * height;
  const found: Patterns = { width, height, patterns: [], names: [] };
  // Blank lines may part the rows of one pattern, as long as no block has a name or a whole pattern of its own.
  const isLoose = blocks.every(
    ({ name, lines }) => !name && lines.length === 1 && (lines[0]?.values.length ?? 0) < area,
  );
  for (const { name, lines } of isLoose ? [{ name: undefined, lines: all }] : blocks) {
    const cells = lines.flatMap(({ values }) => values);
    if (cells.length % area !== 0) {
      throw new Error(
        `The ${cells.length} cells from line ${lines[0]?.line} on do not fill patterns of ${width}×${height}, which have ${area} each.`,
      );
    }
    for (let start = 0; start < cells.length; start += area) {
      found.patterns.push(arranged(cells.slice(start, start + area), width, height, options));
      found.names.push(cells.length === area ? name : undefined);
      yield 1;
    }
  }
  return found;
}

export function readPatterns(source: unknown, options: PatternOptions): Patterns {
  return runAtOnce(readPatternsInSlices(source, options));
}

export function parsePatterns(text: string, options?: PatternOptions): Omit<Patterns, "names"> {
  const { width, height, patterns } = readPatterns(text, options ?? {});
  return { width, height, patterns };
}

/** Cells are on where the picture is darker than halfway between its lightest and darkest cell. */
export function patternOf(picture: Picture, width: number, height: number, options: PatternOptions): number[] {
  const [across, down] = options.transpose ? [height, width] : [width, height];
  side(width, "width");
  side(height, "height");
  const span = (place: number, cells: number, pixels: number) => {
    const first = Math.floor((place * pixels) / cells);
    return [first, Math.max(first + 1, Math.floor(((place + 1) * pixels) / cells))] as const;
  };
  const greys = Array.from({ length: across * down }, (_, cell) => {
    const [[left, right], [top, bottom]] = [
      span(cell % across, across, picture.width),
      span(Math.floor(cell / across), down, picture.height),
    ];
    let total = 0;
    for (let y = top; y < bottom; y++)
      for (let x = left; x < right; x++) total += picture.pixels[y * picture.width + x] ?? 0;
    return total / ((right - left) * (bottom - top));
  });
  const [darkest, lightest] = [Math.min(...greys), Math.max(...greys)];
  const threshold = darkest === lightest ? 128 : (darkest + lightest) / 2;
  return arranged(
    greys.map((grey) => Number(grey < threshold)),
    width,
    height,
    options,
  );
}
