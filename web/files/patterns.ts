/** Patterns of on and off, from the forms in which courses hand them out. */

import { limitCount } from "./limits";
import { readNumber } from "./numbers";
import type { Picture } from "./picture";
import { plainText } from "./text";
import { quoted } from "./words";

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

interface Line {
  line: number;
  values: number[];
}

/** Lines that belong together. */
interface Block {
  name?: string;
  lines: Line[];
}

export const LONGEST_SIDE = 128;
const MOST_CELLS = 2 ** 23;
const MOST_ROWS = 1_000_000;
const DRAWN = /^[#.*xXoO@█■□·_+-]+$/;
const INK = /[#*xX@█■+]/;
const CELL = /^[-+−–]?[01]([.,]0*)?(e[-+]?0+)?$|^[01]+$/;
const NUMERIC = /^[-+−–]?[.,]?\d/;

/** Zero stands for a cell that is off, like −1. */
function valuesOf(token: string, line: number): number[] {
  if (DRAWN.test(token)) return [...token].map((symbol) => (INK.test(symbol) ? 1 : 0));
  if (/^[01]+$/.test(token)) return [...token].map(Number);
  const value = readNumber(token, token.includes(",") ? "," : ".");
  if ([-1, 0, 1].includes(value)) return [value];
  throw new Error(`Line ${line}: ${quoted(token)} is not a cell. Cells are 1, 0 and -1, or # and . in a drawing.`);
}

/** Innermost brackets hold the rows. A pattern ends where a name, a blank line or the brackets round its rows do. */
function bracketed(text: string): Block[] {
  const blocks: Block[] = [{ lines: [] }];
  let [line, counted] = [1, 0];
  for (const { 0: found, 1: name, 2: row, index } of text.matchAll(
    /\b(\w+)["']?\s*(?:=|:|<-)|[[{]([^[\]{}]*)[\]}]|[\]}]|(?:#|%|\/\/).*/g,
  )) {
    line += text.slice(counted, index).split("\n").length - 1;
    counted = index;
    if (name || /^[\]}]$/.test(found)) blocks.push({ name, lines: [] });
    // As in MATLAB, semicolons and line breaks within one pair of brackets part the rows.
    for (const part of row?.split(row.includes(",") ? ";" : /[;\n]/) ?? []) {
      const values = (part.match(/[^\s,"]+/g) ?? []).flatMap((token) => valuesOf(token, line));
      if (values.length > 0) blocks.at(-1)?.lines.push({ line, values });
    }
  }
  return blocks;
}

function tokensOf(line: string): string[] {
  const separator = /[;\t]/.test(line.trim()) ? /[;\t]/ : line.includes(",") ? "," : /\s/;
  return line
    .split(separator)
    .map((token) => token.replaceAll('"', "").trim())
    .filter(Boolean);
}

/** Lines of cells, each perhaps after a name. A blank line ends a pattern, and a line of words names the next. */
function listed(text: string): Block[] {
  const [blocks, rows]: [Block[], string[][]] = [[{ lines: [] }], text.split("\n").map(tokensOf)];
  const named = rows.filter(([first = "", second = "", third]) => third && NUMERIC.test(second) && !CELL.test(first));
  // If one row begins with a name, all of its length do, even where that name is 1. One stray number is a mistake.
  const hasNames = named.length > 1 || named.some(([first = ""]) => !NUMERIC.test(first));
  const namedLengths = new Set(named.map((tokens) => hasNames && tokens.length));
  for (const [index, tokens] of rows.entries()) {
    const [line, label] = [index + 1, tokens.join(" ")];
    const read = (cells: string[]) => ({
      line,
      values: cells
        .join(" ")
        .split(" ")
        .flatMap((cell) => valuesOf(cell, line)),
    });
    const cellCount = tokens.filter(
      (token) => NUMERIC.test(token) || DRAWN.test(token) || /[#.]{2}/.test(token),
    ).length;
    if (label.endsWith(":") || 2 * cellCount <= tokens.length)
      blocks.push({ name: label.replace(/:$/, ""), lines: [] });
    else if (!namedLengths.has(tokens.length)) blocks.at(-1)?.lines.push(read(tokens));
    else blocks.push({ name: tokens[0]?.replace(/:$/, ""), lines: [read(tokens.slice(1))] }, { lines: [] });
  }
  return blocks;
}

/** The size that the blocks have as they are written, if they show one. */
function drawnSize(blocks: Block[], isDrawing: boolean): [number, number] | undefined {
  const [first] = blocks;
  const [across, down] = [first?.lines[0]?.values.length ?? 0, first?.lines.length ?? 0];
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
  if (value === undefined || (Number.isInteger(value) && value >= 1 && value <= LONGEST_SIDE)) return value;
  throw new Error(`${field} cannot be ${value}: it must be a whole number from 1 to ${LONGEST_SIDE}.`);
}

function arranged(cells: number[], width: number, height: number, { transpose, invert }: PatternOptions): number[] {
  const source = (cell: number) => (transpose ? (cell % width) * height + Math.floor(cell / width) : cell);
  return cells.map((_, cell) => ((cells[source(cell)] === 1) === Boolean(invert) ? -1 : 1));
}

export function readPatterns(source: unknown, options: PatternOptions): Patterns {
  const text = plainText(source);
  if (text.length > 4 * MOST_CELLS) throw new Error("These patterns pass the limit of 32 MB of text.");
  limitCount(text, "\n", MOST_ROWS, "lines");
  // Brackets in a drawing can only be part of a name.
  const hasLists = /[[{]\s*[-+−]?\d+[\s,.]/.test(text) && !/^#*\.[#.]*$/m.test(text);
  for (const end of hasLists ? "]};=:<" : "") limitCount(text, end, MOST_ROWS, "rows and names");
  const blocks = (hasLists ? bracketed(text) : listed(text)).filter(({ lines }) => lines.length > 0);
  const all = blocks.flatMap(({ lines }) => lines);
  if (all.length === 0)
    throw new Error("There are no patterns here. Write cells as 1, 0 and -1, or draw them with # and .");
  const [zero, minus] = [0, -1].map((off) => all.find(({ values }) => values.includes(off)));
  if (zero && minus)
    throw new Error(`Line ${zero.line} has a 0 and line ${minus.line} a -1. Only one of them can stand for off.`);

  const given = [side(options.width, "width"), side(options.height, "height")];
  const drawn = given.includes(undefined) ? drawnSize(blocks, /^[#.]+$/m.test(text)) : undefined;
  if (options.transpose) drawn?.reverse();
  const [width, height] = [side(given[0] ?? drawn?.[0], "The width"), side(given[1] ?? drawn?.[1], "The height")];
  if (width === undefined || height === undefined) {
    throw new Error(
      `Line ${all[0]?.line} lists ${all[0]?.values.length} cells without a shape. Give the size: a width and a height.`,
    );
  }
  const [area, found]: [number, Patterns] = [width * height, { width, height, patterns: [], names: [] }];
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
    }
  }
  return found;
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
