/** What is stored of a run. */

import { unbulk, type Values } from "../engine/edit";
import type { Presentation } from "../engine/presentation";

/** Each kind has its own allowance in the store, so that idle play never crowds out a drawing or a task. */
export type RunKind = "challenge" | "edited" | "played";

/** Enough to list a run. */
export interface RunSummary {
  id: string;
  kind: RunKind;
  /** False while the run holds nothing but a personal seed. */
  hasWork: boolean;
  /** Stands for the widget or link that the run began from. */
  source?: string;
  experiment: string;
  title: string;
  /** As in "epoch 120". */
  moment: string;
  savedAt: number;
  /** A `data:` address. */
  picture?: string;
}

/** What a teacher has written in Share, and the presentation that it began from. */
export interface ShareDraft {
  basis: string;
  presentation: Presentation;
  /** Whether to share the moment or the set-up, if the teacher has said. */
  isExact?: boolean;
  /** Before the personal seed was asked for. */
  wasSeedLocked?: boolean;
}

/** What goes with a run, but is no part of its scene. */
export interface RunNotes {
  /** The text of the scene that "Start again" opens, which has the reader's personal seed. */
  start?: string;
  shareDraft?: ShareDraft;
  /** Whether the reader has imported a file or pasted a table. */
  hasImported?: boolean;
}

export interface RunRecord {
  summary: RunSummary;
  notes: RunNotes;
  /** In bulk or plain, and without the large data. */
  scene: unknown;
  /** Names the large data that belongs to the scene, if there is any. That is stored apart, and only when it changes. */
  largeDataStamp?: string;
}

export interface StoredRun extends RunRecord {
  largeData?: unknown;
}

/** As `Scene.read` takes it. */
export function wholeScene({ scene, largeData }: Pick<StoredRun, "scene" | "largeData">): Values {
  const whole = unbulk(scene) as Values;
  return largeData ? { ...whole, data: { ...(whole.data as Values), ...(unbulk(largeData) as Values) } } : whole;
}

/** Needs no wasm, so it works after a trap, and for a run that no longer opens. */
export function sceneFileText(run: Pick<StoredRun, "scene" | "largeData">): string {
  const asList = (_: string, item: unknown) =>
    item instanceof Float64Array || item instanceof Int8Array ? [...item] : item;
  return JSON.stringify(wholeScene(run), asList);
}

export function newId(): string {
  const words = crypto.getRandomValues(new Uint32Array(2));
  return [...words].map((word) => word.toString(36)).join("");
}

/** A short stand-in for a link or a scene of any length: its 32-bit FNV-1a hash, and its length. */
export function sourceKey(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return `${(hash >>> 0).toString(36)}-${text.length}`;
}
