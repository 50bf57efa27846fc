/** Most panels, cards and marks stay as they are from one frame to the next. */

export function isSame(a: unknown, b: unknown): boolean {
  if (a instanceof Uint8Array && b instanceof Uint8Array) return a.length === b.length && areSameBytes(a, b);
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return a === b;
  const entries = Object.entries(a);
  return entries.length === Object.keys(b).length && entries.every(([key, item]) => isSame(item, Reflect.get(b, key)));
}

/** Four at a time. */
function areSameBytes(a: Uint8Array, b: Uint8Array): boolean {
  const [first, second] = [a, b].map((bytes) => new DataView(bytes.buffer, bytes.byteOffset)) as [DataView, DataView];
  let index = 0;
  while (index + 4 <= a.length && first.getInt32(index, true) === second.getInt32(index, true)) index += 4;
  while (index < a.length && a[index] === b[index]) index++;
  return index === a.length;
}
