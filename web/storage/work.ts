/** One run as the store knows it, while a widget has it open. */

import type { SavedScene } from "../engine/wasm";
import { newId, type RunNotes, type StoredRun } from "./records";

/** How much the reader would lose with it. Each includes those before it. */
export enum Effort {
  None,
  /** A personal seed was drawn. */
  Seeded,
  Played,
  Edited,
}

export class Work {
  id = newId();
  /** Stands for the widget or link that the run began from, if that should find it again. */
  source: string | undefined;
  notes: RunNotes = {};
  effort = Effort.None;
  /** The time of the latest record of it that this page has read or written. */
  savedAt: number | undefined;
  /** The scene whose large data the store has, or is being given, and the stamp that this data goes by. */
  largeData: { scene: SavedScene; stamp: string } | undefined;

  /** The stamp that a run came from the store with, until its scene has been opened. */
  storedStamp: string | undefined;

  constructor(source?: string) {
    this.source = source;
  }

  /** If another tab has it open, this one goes on with a copy. */
  static resumed({ summary, notes, largeDataStamp }: StoredRun, isOwn: boolean): Work {
    const work = new Work(summary.source);
    if (isOwn) {
      work.id = summary.id;
      work.savedAt = summary.savedAt;
      work.storedStamp = largeDataStamp;
    }
    work.notes = notes;
    if (!summary.hasWork) work.effort = Effort.Seeded;
    else work.effort = summary.kind === "played" ? Effort.Played : Effort.Edited;
    return work;
  }

  /** For another scene that the reader opens from this one. This one then stays in the store as it is. */
  successor(): Work {
    const work = new Work(this.source);
    work.notes = { start: this.notes.start, shareDraft: this.notes.shareDraft };
    return work;
  }

  /** The next save writes the large data again. */
  forgetLargeData(): void {
    this.largeData?.scene.free();
    this.largeData = undefined;
  }
}
