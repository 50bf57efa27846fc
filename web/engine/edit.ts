/** What the page sends to the wasm. */

export type Values = Record<string, unknown>;

export type Edit =
  { set: Values } | { restart: Values } | { act: string; item?: number; value?: unknown; path?: number[] };

const DEEPEST = 16;

function isNumbers(value: unknown): value is ArrayLike<number> {
  if (ArrayBuffer.isView(value)) return "length" in value && !(value instanceof BigInt64Array);
  // findIndex, unlike every, also visits the holes of a sparse array.
  return Array.isArray(value) && value.length > 8 && value.findIndex((item) => typeof item !== "number") < 0;
}

/**
 * The same value with its arrays of numbers as the bytes of doubles, which cross to the wasm in one piece. All that a
 * script gives must pass through here: the wasm would follow a loop in it until its stack overflowed.
 */
export function bulk(value: unknown, depth = 0): unknown {
  if (depth > DEEPEST) throw new Error(`A value cannot be nested more than ${DEEPEST} deep, or contain itself.`);
  if (isNumbers(value)) return new Uint8Array(new Float64Array(value).buffer);
  if (Array.isArray(value)) return value.map((item) => bulk(item, depth + 1));
  if (typeof value !== "object" || value === null) return value;
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  const given = entries.filter(([, item]) => item !== undefined);
  return Object.fromEntries(given.map(([key, item]) => [key, bulk(item, depth + 1)]));
}

/** From what the wasm writes in bulk to typed arrays. */
export function unbulk(value: unknown): unknown {
  if (value instanceof Uint8Array) return new Float64Array(value.buffer);
  if (Array.isArray(value)) return value.map(unbulk);
  if (typeof value !== "object" || value === null) return value;
  if ("signedBytes" in value) return new Int8Array((value.signedBytes as Uint8Array).buffer);
  if ("rowLength" in value && "cells" in value) {
    const [cells, length] = [unbulk(value.cells) as Float64Array, Number(value.rowLength)];
    return Array.from({ length: cells.length / length }, (_, row) => cells.subarray(row * length, (row + 1) * length));
  }
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, unbulk(item)]));
}
