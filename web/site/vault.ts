/**
 * Holds the scenes that are too large for an address, each under a key that its history entry knows.
 *
 * The entry itself could hold one, but writing it there stalls the page, and Firefox takes only 16 MB.
 */

import { createStore, delMany, get, keys, set } from "idb-keyval";

/** When the key was made, and a number that sets it apart from other tabs' keys. */
export type Key = [time: number, tab: number];

const KEPT_MS = 7 * 24 * 3600 * 1000;
const MOST_KEPT = 20;

const store = createStore("neuroid", "scenes");

export const newKey = (): Key => [Date.now(), Math.random()];

export const isSameKey = (a: Key | undefined, b: Key | undefined): boolean =>
  a !== undefined && String(a) === String(b);

/** Nothing, if it has been cleared away. */
export const fetchScene = (key: Key): Promise<unknown> => get(key, store);

export const storeScene = (key: Key, scene: unknown): Promise<void> => set(key, scene, store);

/** No event says that a history entry is gone for good, so scenes go by their age. Keys come oldest first. */
export async function clearOldScenes(spared: Key | undefined): Promise<void> {
  const all = await keys<Key>(store);
  const old = all.filter(([time], index) => index < all.length - MOST_KEPT || time < Date.now() - KEPT_MS);
  await delMany(
    old.filter((key) => !isSameKey(key, spared)),
    store,
  );
}
