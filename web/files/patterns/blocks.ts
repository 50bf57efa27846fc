/** The rows of cells in a text, grouped into patterns. */

import { readNumber } from "../numbers";
import { quoted } from "../words";

interface Line {
  line: number;
  values: number[];
}

/** Lines that belong together. */
export interface Block {
  name?: string;
  lines: Line[];
}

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
export function bracketedBlocks(text: string): Block[] {
  const blocks: Block[] = [{ lines: [] }];
  let line = 1;
  let counted = 0;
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
export function* listedBlocks(lines: string[]): Generator<number, Block[]> {
  const blocks: Block[] = [{ lines: [] }];
  const rows: string[][] = [];
  for (const line of lines) {
    rows.push(tokensOf(line));
    yield 0;
  }
  const named = rows.filter(([first = "", second = "", third]) => third && NUMERIC.test(second) && !CELL.test(first));
  // If one row begins with a name, all of its length do, even where that name is 1. One stray number is a mistake.
  const hasNames = named.length > 1 || named.some(([first = ""]) => !NUMERIC.test(first));
  const namedLengths = new Set(named.map((tokens) => hasNames && tokens.length));
  for (const [index, tokens] of rows.entries()) {
    const line = index + 1;
    const label = tokens.join(" ");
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
    yield line / rows.length;
  }
  return blocks;
}
