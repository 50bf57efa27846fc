/** The browser's database of runs, and its layout. */

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { RunRecord, RunSummary } from "./records";

/** Every key is a run's id. */
interface Schema extends DBSchema {
  summaries: { key: string; value: RunSummary; indexes: { source: string } };
  scenes: { key: string; value: Omit<RunRecord, "summary"> };
  largeData: { key: string; value: { stamp: string; data: unknown } };
  /** Apart from the summaries, so that saving a run need not read its name first. */
  names: { key: string; value: string };
}

export type Database = IDBPDatabase<Schema>;

export const STORES = ["summaries", "scenes", "largeData", "names"] as const;

/** A damaged database may never answer, and a widget must not wait for it. */
const OPENING_LIMIT_MS = 3000;

let opening: Promise<Database> | undefined;

async function open(): Promise<Database> {
  const database = await openDB<Schema>("neuroid-work", 1, {
    upgrade(database) {
      database.createObjectStore("summaries").createIndex("source", "source");
      database.createObjectStore("scenes");
      database.createObjectStore("largeData");
      database.createObjectStore("names");
    },
    // Another page wants to delete or upgrade it.
    blocking() {
      database.close();
      opening = undefined;
    },
    terminated() {
      opening = undefined;
    },
  });
  return database;
}

export async function database(): Promise<Database> {
  opening ??= open();
  let timer: number | undefined;
  const tooLate = new Promise<never>((_, reject) => {
    timer = window.setTimeout(() => reject(new Error("The browser's storage does not answer.")), OPENING_LIMIT_MS);
  });
  try {
    return await Promise.race([opening, tooLate]);
  } finally {
    clearTimeout(timer);
  }
}
