/**
 * Holds the scenes that are too large for an address, each under a key that its history entry knows.
 *
 * The entry itself could hold one, but writing it there stalls the page, and Firefox takes only 16 MB.
 */

import { createStore, delMany, get, keys, promisifyRequest } from "idb-keyval";

/** When the key was made, and a number that it shares with the keys that it follows. */
export type Key = [time: number, family: number];

const KEPT_MS = 7 * 24 * 3600 * 1000;
const MOST_KEPT = 20;
/** More than the latest, since a duplicated tab may still need an earlier one. */
const MOST_OF_A_FAMILY = 3;

const store = createStore("neuroid", "scenes");

export const keyAfter = (earlier: Key | undefined): Key => [Date.now(), earlier?.[1] ?? Math.random()];

export const isSameKey = (a: Key | undefined, b: Key | undefined): boolean =>
  a !== undefined && String(a) === String(b);

/** Under the first of these keys that has one. */
export async function fetchScene(wanted: Key[]): Promise<unknown> {
  for (const key of wanted) {
    const scene = await get(key, store);
    if (scene) return scene;
  }
  return undefined;
}

export async function storeScene(key: Key, scene: unknown): Promise<void> {
  await store("readwrite", (scenes) => {
    scenes.put(scene, key);
    // Otherwise it would wait for the page, which may be on its way out.
    scenes.transaction.commit();
    return promisifyRequest(scenes.transaction);
  });
}

/** No event says that a history entry is gone for good, so scenes go by their age. */
export async function clearOldScenes(spared: Key[]): Promise<void> {
  const [kept, old]: [Key[], Key[]] = [[], []];
  for (const key of (await keys<Key>(store)).reverse()) {
    const kin = kept.filter(([, family]) => family === key[1]);
    const hasRoom = kept.length < MOST_KEPT && kin.length < MOST_OF_A_FAMILY && key[0] > Date.now() - KEPT_MS;
    (hasRoom || spared.some((other) => isSameKey(key, other)) ? kept : old).push(key);
  }
  await delMany(old, store);
}
