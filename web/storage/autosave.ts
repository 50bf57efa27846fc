/** Saves a widget's run after a change, every few seconds of play, and on leaving. */

import { hasTrapped } from "../engine/trap";
import { experiment, type SavedScene } from "../engine/wasm";
import type { Clock } from "../generated/protocol";
import type { Player } from "../play/player";
import { claim } from "./claims";
import { writeJournal } from "./journal";
import { newId, type RunKind, type RunRecord, type StoredRun, sceneFileText } from "./records";
import { saveRun, tidy } from "./store";
import { Effort, Work } from "./work";

/** The site writes its address with each save, and Safari allows only 100 such writes in 30 seconds. */
const LULL_MS = 500;
/** The longest that playing, or a change that never pauses, goes unsaved. */
const INTERVAL_MS = 3000;

let hasTidied = false;
let lastTime = 0;

/** Two saves within a millisecond must still have an order. */
function nextTime(): number {
  lastTime = Math.max(Date.now(), lastTime + 1);
  return lastTime;
}

export interface AutosaveHost {
  /** A small picture of the stage, as a `data:` address. */
  picture(): string | undefined;
  /** After each save that follows a change or a pause. */
  saved(): void;
  /** After each write that the browser refused. */
  failed(): void;
}

export class Autosave {
  work = new Work();
  /** The last good scene, outside the wasm, in case that traps. It is taken whether or not there is work to save. */
  lastScene: Pick<StoredRun, "scene" | "largeData"> | undefined;
  /** Whether the last save failed. */
  #hasFailed = false;
  readonly #player: Player;
  readonly #host: AutosaveHost;
  #lull: number | undefined;
  #interval: number | undefined;
  #isChanged = false;
  /** The moment that was saved last. */
  #savedTick: number | undefined;
  #writesInFlight = 0;
  #largeWritesInFlight = 0;

  constructor(player: Player, host: AutosaveHost) {
    this.#player = player;
    this.#host = host;
  }

  /** Goes on with another run, which the player has just opened. */
  begin(work: Work): void {
    this.#stopTimers();
    this.work = work;
    this.lastScene = undefined;
    this.#isChanged = false;
    this.#savedTick = this.#player.core.clock().goal;
    if (work.storedStamp) work.largeData = { scene: this.#player.core.savedScene(), stamp: work.storedStamp };
    work.storedStamp = undefined;
    this.saveSoon();
  }

  noteChange(effort: Effort): void {
    this.work.effort = Math.max(this.work.effort, effort);
    this.#isChanged = true;
    this.saveSoon();
  }

  saveSoon(): void {
    clearTimeout(this.#lull);
    this.#lull = window.setTimeout(() => this.#saveOnTime(true), LULL_MS);
    this.keepSaving();
  }

  /** For as long as the run moves. */
  keepSaving(): void {
    this.#interval ??= window.setTimeout(() => this.#saveOnTime(this.#isChanged), INTERVAL_MS);
  }

  /** For when the widget, or its page, may be gone before any timer. Returns false if leaving should wait. */
  saveNow(): boolean {
    // The timers run on, since a page that stays must still hear of the change.
    if (!this.hasWork || !this.canSave) return true;
    if (!this.#isDirty && this.#writesInFlight === 0 && !this.#hasFailed) return true;
    const isJournalled = this.#save(true);
    // Where the store refuses, waiting for it would not help.
    return this.#hasFailed || (isJournalled && this.#largeWritesInFlight === 0);
  }

  /** The scene file of the run as it is now. */
  sceneText(): string {
    const scene = this.#player.core.savedScene();
    const text = sceneFileText({ scene: scene.inBulk(), largeData: scene.largeDataInBulk() });
    scene.free();
    return text;
  }

  get hasWork(): boolean {
    return this.work.effort > Effort.None;
  }

  get canSave(): boolean {
    return !hasTrapped && !this.#player.isClosed;
  }

  get #isDirty(): boolean {
    return this.#isChanged || this.#player.core.clock().goal !== this.#savedTick;
  }

  #stopTimers(): void {
    clearTimeout(this.#lull);
    clearTimeout(this.#interval);
    this.#interval = undefined;
  }

  #saveOnTime(followsChange: boolean): void {
    this.#stopTimers();
    if (!this.canSave) return;
    // Play that is nobody's work needs no copy on the way, which for a large table would stall it.
    const isDue = this.#isDirty && (this.hasWork || followsChange);
    if (isDue || !this.lastScene) this.#save(false);
    if (followsChange) this.#host.saved();
  }

  /** Returns whether it went into the journal. */
  #save(isLeaving: boolean): boolean {
    const { work } = this;
    const isDirty = this.#isDirty;
    const scene = this.#player.core.savedScene();
    const hasNewLargeData = scene.hasLargeData() && !work.largeData?.scene.hasSameLargeData(scene);
    const knownData = hasNewLargeData ? undefined : this.lastScene?.largeData;
    const largeData = scene.hasLargeData() ? (knownData ?? scene.largeDataInBulk()) : undefined;
    this.lastScene = { scene: scene.inBulk(), largeData };
    this.#isChanged = false;
    this.#savedTick = this.#player.core.clock().goal;
    if (!this.hasWork || !(isDirty || isLeaving)) {
      scene.free();
      return false;
    }

    const text = isLeaving ? scene.json() : undefined;
    this.#stampLargeData(scene, hasNewLargeData);
    const record = this.#record();
    work.savedAt = record.summary.savedAt;
    void this.#write(work, { ...record, scene: this.lastScene.scene }, hasNewLargeData ? largeData : undefined);
    return text !== undefined && writeJournal(record, text);
  }

  /** Takes over the scene. */
  #stampLargeData(scene: SavedScene, isNew: boolean): void {
    if (isNew || !scene.hasLargeData()) this.work.forgetLargeData();
    if (isNew) this.work.largeData = { scene, stamp: newId() };
    else scene.free();
  }

  #record(): Omit<RunRecord, "scene"> {
    const { id, source, effort, notes, largeData } = this.work;
    const { core, view } = this.#player;
    const { title, step } = experiment(core.experiment());
    const { goal, parts }: Clock = core.clock();
    let kind: RunKind = effort === Effort.Edited ? "edited" : "played";
    if (notes.start) kind = "challenge";
    const summary = {
      id,
      kind,
      source,
      hasWork: effort > Effort.Seeded,
      experiment: core.experiment(),
      title: view.presentation.heading ?? title,
      moment: step && `${step} ${Math.floor(goal / parts)}`,
      savedAt: nextTime(),
      picture: this.#host.picture(),
    };
    return { summary, notes, largeDataStamp: largeData?.stamp };
  }

  async #write(work: Work, record: RunRecord, largeData: unknown): Promise<void> {
    const largeWrites = largeData ? 1 : 0;
    this.#writesInFlight += 1;
    this.#largeWritesInFlight += largeWrites;
    void claim(work.id);
    try {
      const isWhole = await saveRun(record, largeData);
      this.#hasFailed = false;
      if (!isWhole) {
        // The run was deleted while it was open.
        work.forgetLargeData();
        this.noteChange(Effort.None);
      }
      if (!hasTidied) tidy().catch(() => {});
      hasTidied = true;
    } catch {
      if (!hasTrapped) work.forgetLargeData();
      this.#hasFailed = true;
      // A later, smaller write may succeed, and must not hide that this one is missing.
      if (work === this.work) this.#isChanged = true;
      this.#host.failed();
    } finally {
      this.#writesInFlight -= 1;
      this.#largeWritesInFlight -= largeWrites;
    }
  }
}
