/** Finds the reader's earlier work on a widget, and goes on with it. */

import { bulk } from "../engine/edit";
import { Scene } from "../engine/wasm";
import { messageOf } from "../lab/problem";
import type { Autosave } from "./autosave";
import { claim } from "./claims";
import { type RunSummary, type StoredRun, wholeScene } from "./records";
import { loadRun, runsFrom } from "./store";
import { Effort, Work } from "./work";

/** What a widget has to tell its reader about their work. */
export type WorkNotice =
  | { type: "earlier"; summary: RunSummary }
  | { type: "unopenable"; run: StoredRun; reason: string }
  | { type: "unstored" };

/** The part of a widget that resuming needs. */
export interface Resumable {
  autosave: Autosave;
  /** Shows the scene in place of the run, or throws. */
  resume(scene: Scene, work: Work): void;
  notify(notice: WorkNotice | undefined): void;
}

/** What kind of scene a widget's author has set. */
interface AuthorsScene {
  experiment: string;
  isChallenge: boolean;
  isPersonal: boolean;
}

export interface Continuation {
  run: StoredRun;
  work: Work;
}

export async function fetchRun(id: string): Promise<Continuation | undefined> {
  const isOwn = await claim(id);
  const run = await loadRun(id);
  return run && { run, work: Work.resumed(run, isOwn) };
}

export function sceneOf(run: StoredRun): Scene {
  // The rest of the scene might well open, with built-in data in place of the reader's.
  if (run.largeDataStamp && !run.largeData) throw new Error("The browser has lost its table or picture.");
  return Scene.read(bulk(wholeScene(run)));
}

export const unopenable = (run: StoredRun, error: unknown): WorkNotice => ({
  type: "unopenable",
  run,
  reason: messageOf(error),
});

/** A run that no longer opens is left in the store as it is. */
export function continueRun(widget: Resumable, { run, work }: Continuation): void {
  try {
    widget.resume(sceneOf(run), work);
  } catch (error) {
    openWithEarlierSeed(widget, run);
    widget.notify(unopenable(run, error));
  }
}

function openWithEarlierSeed(widget: Resumable, run: StoredRun): void {
  const work = widget.autosave.work.successor();
  work.notes.start = run.notes.start ?? work.notes.start;
  try {
    if (run.notes.start) widget.resume(Scene.read(run.notes.start), work);
  } catch {
    // The widget stays as its author set it.
  }
}

/** For a widget that has just opened its author's scene. A challenge resumes by itself, and any other offers to. */
export async function findEarlierWork(widget: Resumable, scene: AuthorsScene): Promise<void> {
  const { experiment, isChallenge, isPersonal } = scene;
  const { autosave } = widget;
  const { work } = autosave;
  const runs = work.source ? await runsFrom(work.source) : [];
  // A scene file can lead to another experiment, from which there is no way back to the challenge.
  const summary = runs.find((run) => !isChallenge || run.experiment === experiment);
  const earlier = summary && (isChallenge || isPersonal) ? await fetchRun(summary.id) : undefined;
  if (autosave.work !== work || !autosave.canSave) return;

  const isUntouched = work.effort === Effort.None;
  if (earlier && isUntouched && isChallenge) {
    continueRun(widget, earlier);
    return;
  }
  if (earlier && isUntouched) {
    openWithEarlierSeed(widget, earlier.run);
  } else if (isPersonal) {
    // A reload must not draw another seed.
    autosave.noteChange(Effort.Seeded);
    autosave.saveNow();
  }
  if (summary?.hasWork) widget.notify({ type: "earlier", summary });
}

/** Whether another page has saved this run since this page did. */
export async function isOutdated(work: Work): Promise<boolean> {
  const stored = await loadRun(work.id);
  return stored !== undefined && work.savedAt !== undefined && stored.summary.savedAt > work.savedAt;
}

/** For a page that has been asleep, whose next save would otherwise write over what was done meanwhile. */
export async function followNewerWork(widget: Resumable): Promise<void> {
  const { autosave } = widget;
  const { work } = autosave;
  const newer = (await isOutdated(work)) ? await fetchRun(work.id) : undefined;
  if (newer && autosave.work === work && autosave.canSave) continueRun(widget, newer);
}
