/** PBM, PGM and PPM pictures, as text (P1 to P3) or in binary (P4 to P6). Browsers read none of them. */

import type { Picture } from "./picture";
import { quoted, spelled } from "./words";

const MAX_PIXELS = 4096 ** 2;
const WHITE = 255;

export function isNetpbm(start: string): boolean {
  return /^P[1-6]\s+(#|\d+\s+(#|\d))/.test(start.slice(0, 256));
}

class Scanner {
  /** Just past the magic number. */
  place = 2;
  readonly #bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get #symbol(): string {
    const byte = this.#bytes[this.place];
    return byte === undefined ? "" : String.fromCharCode(byte);
  }

  /** The next number after any spaces and comments. The pixels of a PBM need no spaces between them. */
  number(maxDigits = 9): number {
    for (let isComment = false; this.#symbol; this.place++) {
      if (this.#symbol === "#") isComment = true;
      else if (this.#symbol === "\n" || this.#symbol === "\r") isComment = false;
      else if (!isComment && this.#symbol.trim()) break;
    }
    let digits = "";
    for (; digits.length < maxDigits && /\d/.test(this.#symbol); this.place++) digits += this.#symbol;
    if (digits) return Number(digits);
    if (this.#symbol) throw new Error(`This PBM or PGM picture has ${quoted(this.#symbol)} where a number belongs.`);
    throw cutShort();
  }

  byte(): number {
    const byte = this.#bytes[this.place++];
    if (byte === undefined) throw cutShort();
    return byte;
  }
}

const cutShort = () => new Error("This PBM or PGM picture ends before all its pixels are given.");

export function readNetpbm(bytes: Uint8Array): Picture {
  const kind = Number(String.fromCharCode(bytes[1] ?? 0));
  const isBitmap = kind % 3 === 1;
  const isBinary = kind > 3;
  const channels = kind % 3 === 0 ? 3 : 1;
  const scanner = new Scanner(bytes);
  const width = scanner.number();
  const height = scanner.number();
  const maxValue = isBitmap ? 1 : scanner.number();
  if (width * height * maxValue === 0 || width * height > MAX_PIXELS)
    throw new Error(`A PBM or PGM picture must have 1 to ${spelled(MAX_PIXELS)} pixels, and a white above 0.`);
  if (isBinary) scanner.byte();

  let bits = 0;
  const nextValue = (column: number): number => {
    if (!isBinary) return scanner.number(isBitmap ? 1 : undefined);
    if (!isBitmap) return maxValue > 255 ? 256 * scanner.byte() + scanner.byte() : scanner.byte();
    if (column % 8 === 0) bits = scanner.byte();
    return (bits >> (7 - (column % 8))) & 1;
  };
  const pixels = new Uint8Array(width * height);
  for (let pixel = 0; pixel < pixels.length; pixel++) {
    let total = 0;
    for (let channel = 0; channel < channels; channel++) total += nextValue(pixel % width);
    const share = total / channels / maxValue;
    if (share > 1) throw new Error(`Pixel ${spelled(pixel + 1)} of this picture is above its limit of ${maxValue}.`);
    // In a bitmap, 1 is black.
    pixels[pixel] = Math.round(WHITE * (isBitmap ? 1 - share : share));
  }
  return { width, height, pixels };
}
