/** Golly's run-length encoding, with two states (`b`, `o`) or many (`.`, `A` to `X`, `pA` and so on). */

import { quoted } from "../words";

export interface StateGrid {
  width: number;
  height: number;
  /** From 0, row by row. */
  cells: Uint8Array;
  name?: string;
}

const HEADER = /^[ \t]{0,8}x ?= ?(\d+) ?, ?y ?= ?(\d+).*/m;
const LETTERS_PER_PREFIX = 24;

export function isRle(text: string): boolean {
  return HEADER.test(text) || (text.includes("$") && /^[\dbo$\s]+!\s*$/.test(text));
}

function stateOf(symbol: string): number | undefined {
  if (symbol === "b" || symbol === ".") return 0;
  if (symbol === "o") return 1;
  if (!/^[p-y]?[A-X]$/.test(symbol)) return undefined;
  const prefix = symbol.length === 2 ? symbol.charCodeAt(0) - "o".charCodeAt(0) : 0;
  return LETTERS_PER_PREFIX * prefix + symbol.charCodeAt(symbol.length - 1) - "A".charCodeAt(0) + 1;
}

export function readRle(text: string, maxSide: number): StateGrid {
  const header = HEADER.exec(text);
  let width = Number(header?.[1] ?? 0);
  let height = Number(header?.[2] ?? 0);
  const isSized = width > 0;
  const limitSize = () => {
    if (Math.max(width, height) > maxSide)
      throw new Error(`This RLE pattern passes the limit of ${maxSide} cells a side.`);
  };
  limitSize();
  const body = text.slice(header ? header.index + header[0].length : 0).replace(/^#.*|\s/gm, "");
  const end = body.indexOf("!");
  if (end < 0) throw new Error('This RLE pattern is cut short: it does not end in "!".');

  const runs: { x: number; y: number; count: number; state: number }[] = [];
  let x = 0;
  let y = 0;
  for (const [, digits, symbol = ""] of body.slice(0, end).matchAll(/(\d{0,9})([p-y][A-X]|.)/g)) {
    const count = Number(digits || 1);
    const state = stateOf(symbol);
    if (symbol === "$") {
      x = 0;
      y += count;
      continue;
    }
    if (state === undefined || state > 255 || count === 0)
      throw new Error(`Row ${y + 1} of this RLE pattern has ${quoted(digits + symbol)}, which is no run of cells.`);
    if (state > 0) runs.push({ x, y, count, state });
    x += count;
    if (isSized && (x > width || y >= height))
      throw new Error(`Row ${y + 1} of this RLE pattern lies outside its size of ${width}×${height}.`);
    if (isSized) continue;
    width = Math.max(width, x);
    height = y + 1;
    limitSize();
  }
  if (width * height === 0) throw new Error("This RLE pattern has no cells.");
  const cells = new Uint8Array(width * height);
  for (const { x, y, count, state } of runs) cells.fill(state, y * width + x, y * width + x + count);
  return { width, height, cells, name: /^#N +(.+)/m.exec(text)?.[1] };
}
