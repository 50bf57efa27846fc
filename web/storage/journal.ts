/**
 * Holds a run's last moments. A page that is closing cannot wait for IndexedDB, but `localStorage` writes at once.
 *
 * Where storage is blocked, even reading `localStorage` throws. The journal is then empty.
 */

import type { RunRecord } from "./records";

const PREFIX = "neuroid-unsaved:";

/** The scene is given as text. Returns whether there was room. */
export function writeJournal(record: Omit<RunRecord, "scene">, scene: string): boolean {
  try {
    localStorage.setItem(PREFIX + record.summary.id, `{"scene":${scene},${JSON.stringify(record).slice(1)}`);
    return true;
  } catch {
    return false;
  }
}

export function readJournal(id: string): RunRecord | undefined {
  try {
    const record: RunRecord | null = JSON.parse(localStorage.getItem(PREFIX + id) ?? "null");
    const isWhole = record?.summary.id === id && record.scene && record.notes;
    return isWhole ? record : undefined;
  } catch {
    return undefined;
  }
}

export function wholeJournal(): RunRecord[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.flatMap((key) => readJournal(key.slice(PREFIX.length)) ?? []);
  } catch {
    return [];
  }
}

/** An entry that is newer than `savedAt` stays. */
export function clearJournal(id: string, savedAt = Number.POSITIVE_INFINITY): void {
  const entry = readJournal(id);
  if (entry && entry.summary.savedAt <= savedAt) localStorage.removeItem(PREFIX + id);
}
