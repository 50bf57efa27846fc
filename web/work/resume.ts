/** Finds the reader's earlier work on a widget, and goes on with it. */

import { bulk } from "../engine/edit";
import { Scene } from "../engine/wasm";
import type { Autosave } from "./autosave";
import { claim } from "./claims";
import { type RunSummary, type StoredRun, wholeScene } from "./records";
import { latestFrom, loadRun } from "./store";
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

export interface Continuation {
  run: StoredRun;
  work: Work;
}

export async function fetchRun(id: string): Promise<Continuation | undefined> {
  const isOwn = await claim(id);
  const run = await loadRun(id);
  return run && { run, work: Work.resumed(run, isOwn) };
}

export const sceneOf = (run: StoredRun): Scene => Scene.read(bulk(wholeScene(run)));

export const unopenable = (run: StoredRun, error: unknown): WorkNotice => ({
  type: "unopenable",
  run,
  reason: error instanceof Error ? error.message : String(error),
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
export async function findEarlierWork(widget: Resumable, isChallenge: boolean, isPersonal: boolean): Promise<void> {
  const { autosave } = widget;
  const { work } = autosave;
  const summary = work.source ? await latestFrom(work.source) : undefined;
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
