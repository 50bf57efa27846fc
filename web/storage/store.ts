/** The one store of a reader's work, for the site, course pages, iframes and offline files. */

import { unwrap } from "idb";
import { claimedIds } from "./claims";
import { database, STORES } from "./database";
import { clearJournal, readJournal, wholeJournal } from "./journal";
import type { RunKind, RunRecord, RunSummary, StoredRun } from "./records";

/** How many runs without a name are kept. A long course has fewer challenges than this. */
const MAX_UNNAMED: Record<RunKind, number> = { challenge: 300, edited: 100, played: 20 };

export interface ListedRun extends RunSummary {
  name?: string;
}

/** `largeData` may be left out if it was stored before. Resolves to whether the store has all that the run needs. */
export async function saveRun({ summary, ...rest }: RunRecord, largeData?: unknown): Promise<boolean> {
  const { id, savedAt } = summary;
  const stamp = rest.largeDataStamp;
  const transaction = (await database()).transaction(STORES, "readwrite");
  // The requests' own errors are of no interest: any of them fails the transaction.
  const store = (name: (typeof STORES)[number]) => unwrap(transaction).objectStore(name);
  const hasLargeData = store("largeData").count(id);
  try {
    if (!stamp) store("largeData").delete(id);
    else if (largeData) store("largeData").put({ stamp, data: largeData }, id);
    store("scenes").put(rest, id);
    store("summaries").put(summary, id);
    // Otherwise it would wait for the page, which may be on its way out.
    transaction.commit();
  } catch {
    transaction.abort();
  }
  await transaction.done;
  clearJournal(id, savedAt);
  return !stamp || largeData !== undefined || hasLargeData.result > 0;
}

async function readDatabase(id: string) {
  const transaction = (await database()).transaction(STORES);
  const [summary, rest, large] = await Promise.all([
    transaction.objectStore("summaries").get(id),
    transaction.objectStore("scenes").get(id),
    transaction.objectStore("largeData").get(id),
    transaction.done,
  ]);
  // A damaged record must still come out, so that it can be reported and saved.
  const record = summary && { ...rest, summary, notes: rest?.notes ?? {}, scene: rest?.scene ?? null };
  return { record, large };
}

/** The latest version that is whole. The journal's may need large data that was never written. */
export async function loadRun(id: string): Promise<StoredRun | undefined> {
  const stored = await readDatabase(id).catch(() => undefined);
  const journalled = readJournal(id);
  const isWhole = journalled && (!journalled.largeDataStamp || journalled.largeDataStamp === stored?.large?.stamp);
  const isNewer = isWhole && !(stored?.record && stored.record.summary.savedAt > journalled.summary.savedAt);
  const record = isNewer ? journalled : stored?.record;
  const large = stored?.large;
  return record && { ...record, largeData: large?.stamp === record.largeDataStamp ? large?.data : undefined };
}

/** Each run once, the latest first. */
function latestFirst(summaries: RunSummary[]): RunSummary[] {
  const readable = summaries.filter((summary) => typeof summary?.id === "string" && Number.isFinite(summary.savedAt));
  readable.sort((a, b) => b.savedAt - a.savedAt);
  return readable.filter((summary, index) => readable.findIndex(({ id }) => id === summary.id) === index);
}

/** The reader's runs that began from this source, the latest first. */
export async function runsFrom(source: string): Promise<RunSummary[]> {
  const stored = await database()
    .then((database) => database.getAllFromIndex("summaries", "source", source))
    .catch(() => []);
  const journalled = wholeJournal().map(({ summary }) => summary);
  return latestFirst([...stored, ...journalled]).filter((summary) => summary.source === source);
}

/** The latest first. It rejects if storage is blocked. */
export async function listRuns(): Promise<ListedRun[]> {
  const opened = await database();
  const journalled = wholeJournal().map(({ summary }) => summary);
  const summaries = latestFirst([...(await opened.getAll("summaries")), ...journalled]);
  const names = opened.transaction("names").store;
  return Promise.all(summaries.map(async (summary) => ({ ...summary, name: await names.get(summary.id) })));
}

export async function nameOf(id: string): Promise<string | undefined> {
  return (await database()).get("names", id);
}

/** An empty name removes it. */
export async function nameRun(id: string, name: string): Promise<void> {
  const opened = await database();
  if (name) await opened.put("names", name, id);
  else await opened.delete("names", id);
}

export async function deleteRun(id: string): Promise<void> {
  clearJournal(id);
  const transaction = (await database()).transaction(STORES, "readwrite");
  await Promise.all([...STORES.map((name) => transaction.objectStore(name).delete(id)), transaction.done]);
}

/** Moves what earlier pages left in the journal to the database, and removes the oldest runs past each allowance. */
export async function tidy(): Promise<void> {
  const open = await claimedIds();
  for (const { summary } of wholeJournal().filter(({ summary }) => !open.includes(summary.id))) {
    const run = await loadRun(summary.id);
    if (run) await saveRun({ ...run, largeData: undefined } as RunRecord);
    clearJournal(summary.id, summary.savedAt);
  }
  const removable = (await listRuns()).filter(({ id, name }) => !name && !open.includes(id));
  for (const [kind, allowance] of Object.entries(MAX_UNNAMED)) {
    for (const { id } of removable.filter((run) => run.kind === kind).slice(allowance)) await deleteRun(id);
  }
}
