/** Changes which run a widget has open: to its author's scene, one that the reader chose, or one that was left. */

import { Core, Scene } from "../engine/wasm";
import type { Autosave } from "../storage/autosave";
import { release } from "../storage/claims";
import { sourceKey } from "../storage/records";
import { findEarlierWork, type Resumable, type WorkNotice } from "../storage/resume";
import { Effort, Work } from "../storage/work";
import type { Session } from "./session";

/** A run that the reader has left, with all that it can undo. */
export interface ParkedRun {
  core: Core;
  work: Work;
  wasPlaying: boolean;
}

export function freeRun({ core, work }: ParkedRun): void {
  core.free();
  work.forgetLargeData();
}

/** On the site, opening another scene is a step in the browser's history. Anywhere else it is an edit. */
export interface Navigation {
  park(run: ParkedRun): void;
  /** Adds a history entry for the session's run. Without a link, its address names the run in the store. */
  push(session: Session, link: string | undefined): void;
  replace(session: Session, link: string | undefined): void;
}

export function randomSeed(): number {
  return (crypto.getRandomValues(new Uint32Array(1))[0] ?? 0) % 1e6;
}

/**
 * Opens the author's scene at once, and then looks for the reader's earlier work on it, which goes by `source`.
 * `show` puts a scene into the widget, whose session until now is `before`.
 */
export function openAuthorsScene(
  scene: Scene,
  source: string | undefined,
  before: Session | undefined,
  show: (scene: Scene, work: Work) => Session,
): Promise<void> {
  const isExact = scene.isExact();
  const isPersonal = scene.personalise(randomSeed());
  const earlierSource = before?.autosave.work.source;
  const work = new Work(source && sourceKey(source));
  const session = show(scene, work);
  const isSite = session.host.navigation !== undefined;
  const isChallenge = session.presentation.challenge !== undefined;
  const isTask = isChallenge || isPersonal;
  if (isTask) work.notes.start = session.autosave.sceneText();
  // A challenge waits for the student, at the step where the teacher left it. The site plays any other link, unless
  // it names a moment.
  const waits = isExact || isChallenge;
  session.begin(session.presentation.autoplay ?? (isSite && !waits), waits);
  if (session.notice?.type === "earlier") session.notice = undefined;

  // On the site, the history and My work lead back to any other run.
  if (isSite && !isTask) work.source = undefined;
  // A page that opens the same scene once more means to reset it.
  const isReset = !isSite && work.source === earlierSource;
  if (!work.source || isReset || !session.host.keepsWork) return Promise.resolve();
  return findEarlierWork(session.runs, { experiment: session.experiment.id, isChallenge, isPersonal });
}

export class RunSwitcher implements Resumable {
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
  }

  get autosave(): Autosave {
    return this.#session.autosave;
  }

  notify(notice: WorkNotice | undefined): void {
    this.#session.notify(notice);
  }

  openLink(link: string): boolean {
    return this.#visit((core) => core.admit(Scene.read(link)), false);
  }

  /** Its data may once have been imported, and a file does not say. */
  openSceneFile(text: string): boolean {
    return this.#visit((core) => core.admit(Scene.read(text)), true);
  }

  openPreset(id: string): boolean {
    return this.#visit((core) => core.admit(core.presetScene(id)), false);
  }

  openEditor(): boolean {
    return this.#visit((core) => core.admit(core.editorScene()), this.autosave.work.notes.hasImported === true);
  }

  /** Goes back to how the challenge began. The work so far stays in the store. */
  startAgain(): void {
    const { presentation, experiment } = this.#session.view;
    if (!this.#visit(() => Scene.read(this.autosave.work.notes.start), false)) return;
    // The author may have corrected the words since.
    if (this.#session.view.experiment === experiment) this.#session.present(presentation);
    this.autosave.work.effort = Effort.Seeded;
    this.autosave.saveNow();
  }

  /** Goes on with a run from the store, paused, and shown as the widget is set to show it now. */
  resume(scene: Scene, work: Work): void {
    const session = this.#session;
    const { presentation, experiment } = session.view;
    // Undo must not lead from the reader's work to an untouched scene, which may even have drawn another seed.
    if (this.autosave.hasWork) this.replace(scene, work);
    else this.#openAfresh(scene, work);
    if (session.view.experiment === experiment) session.present(presentation);
    session.begin(false, true);
    session.updateAddress();
  }

  /** Saves the present run, and opens the scene in its place. Undo brings it back, or on the site, Back does. */
  replace(scene: Scene, work: Work): void {
    if (this.#session.host.navigation) {
      this.#openAfresh(scene, work);
      return;
    }
    const left = this.#leave();
    this.#session.player.change((core) => core.load(scene));
    left.forgetLargeData();
    if (left.id !== work.id) release(left.id);
    this.follow(work);
  }

  /** Trades the present run for one that was left. */
  unpark({ core, work, wasPlaying }: ParkedRun): void {
    const session = this.#session;
    const { player } = session;
    const left = { core, work: this.#leave(), wasPlaying: player.wantsPlay };
    player.change((own) => own.swap(core));
    this.follow(work);
    if (session.host.navigation) session.host.navigation.park(left);
    else freeRun(left);
    session.shownStep = 0;
    player.speed = session.presentation.speed;
    player.setPlaying(wasPlaying);
  }

  /** Saves the run that the player has just opened as this work. */
  follow(work: Work): void {
    const session = this.#session;
    session.player.look();
    this.autosave.begin(work);
    // A history entry names its run, so a copy of another tab's must be stored though nothing has changed.
    if (session.host.navigation && work.savedAt === undefined) session.noteWork(Effort.None);
    if (session.notice?.type === "unopenable") session.notice = undefined;
  }

  /** With nothing to undo. */
  #openAfresh(scene: Scene, work: Work): void {
    this.unpark({ core: Core.open(scene, true), work, wasPlaying: false });
  }

  #leave(): Work {
    this.#session.finishInput();
    this.autosave.saveNow();
    return this.autosave.work;
  }

  /** Opens a scene that the reader chose. */
  #visit(choose: (core: Core) => Scene, holdsImports: boolean): boolean {
    const session = this.#session;
    const { navigation } = session.host;
    const visit = () => {
      const scene = choose(session.player.core);
      const isExact = scene.isExact();
      const isPersonal = scene.personalise(randomSeed());
      session.updateAddress();
      const work = this.autosave.work.successor();
      const canUndoToImports = !navigation && this.autosave.work.notes.hasImported === true;
      work.notes.hasImported = holdsImports || canUndoToImports;
      this.replace(scene, work);
      session.begin(!isExact, isExact);
      // The site's address holds a preset or a thing to try by itself.
      if (session.view.hasData) session.noteWork(Effort.Edited);
      else if (isExact || isPersonal) session.noteWork(Effort.Played);
      navigation?.push(session, session.publicLink(isExact));
    };
    const isOpen = session.attempt(visit, Effort.None);
    if (isOpen) session.host.edited(undefined);
    return isOpen;
  }
}
