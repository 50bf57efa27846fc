/** One widget's state beside its run, and the commands that its controls give. */

import type { Theme } from "../draw/colours";
import type { Edit } from "../engine/edit";
import { flawOf } from "../engine/link";
import { namesIn, type Presentation } from "../engine/presentation";
import { experiment, type Scene } from "../engine/wasm";
import type { Clock, Experiment, Needs, Override, Verb, View } from "../generated/protocol";
import { Player } from "../play/player";
import { Autosave } from "../storage/autosave";
import type { WorkNotice } from "../storage/resume";
import { Effort } from "../storage/work";
import { isLocked, isShown } from "./parts";
import type { Presenter } from "./presenter";
import { messageOf, type Problem } from "./problem";
import { type Navigation, RunSwitcher } from "./run-switcher";

export interface Host {
  presenter: Presenter;
  /** Only the site has it. */
  navigation: Navigation | undefined;
  /** False for a preview, whose changes are nobody's work. */
  keepsWork: boolean;
  theme(): Theme;
  /** A brief one is for the stage alone. */
  redraw(isBrief?: boolean): void;
  /** Where dialogs go. */
  dialogs(): Element;
  /** The field that has text in it which the run has not been given yet, if there is one. */
  fieldBeingTypedIn(): HTMLElement | undefined;
  /** Enters any such text, and ends any gesture. */
  finishInput(): void;
  thumbnail(): string | undefined;
  /** The user has changed what a link would hold. */
  changed(): void;
  /** And has done more than move in time. An undo comes without an edit. */
  edited(edit: Edit | undefined): void;
  report(problem: Problem | undefined): void;
}

export class Session {
  readonly player: Player;
  readonly host: Host;
  readonly autosave: Autosave;
  readonly runs = new RunSwitcher(this);
  notice: WorkNotice | undefined;
  /** From shortly after the last change or pause, in case the wasm traps. */
  lastLink: string | undefined;
  /** Counts the reader's commands, whether they were carried out or refused. */
  attempts = 0;
  /** The chosen tool of each panel. The first is the default, and null is for inspecting. */
  readonly tools = new Map<string, string | null>();
  /** Whether screen readers follow the inspector instead of the verdict. */
  announcesCursor = false;
  /** Whether two taps stand for a drag. */
  dragsByTaps = false;
  hasOpenedStudies = false;
  hasSite: boolean | undefined;
  /** Until the reader works the transport, a setting that restarts the run is followed by this many steps. */
  shownStep = 0;
  /** As `experiment:verdict`, those that have been seen, which a challenge can ask for. */
  readonly verdicts = new Set<string>();
  /** The control whose last input is part of a drag. */
  #dragged: EventTarget | null = null;
  #hasWarnedOfStorage = false;
  #lastEdit: Edit | undefined;

  constructor(scene: Scene, host: Host) {
    this.host = host;
    this.player = new Player(scene, (isBrief) => {
      if (this.player.isPlaying) this.#notePlay();
      host.redraw(isBrief);
    });
    this.autosave = new Autosave(this.player, {
      picture: () => host.thumbnail(),
      saved: () => this.updateAddress(),
      failed: () => this.#warnOfStorage(),
    });
    this.player.onEdit = (edit) => {
      // A control sends one number or text at most, so anything more is a file or a pasted table.
      if ("act" in edit && typeof edit.value === "object") this.autosave.work.notes.hasImported = true;
      this.#lastEdit = edit;
    };
    // A script's changes are the author's, except on the site, which has no author.
    this.player.onScriptChange = () => this.noteWork(host.navigation ? Effort.Played : Effort.None);
  }

  get view(): View {
    return this.player.view;
  }

  get experiment(): Experiment {
    return experiment(this.view.experiment);
  }

  get presentation(): Presentation {
    return this.view.presentation;
  }

  /** A moment on the way through a replay does not count. */
  get isSolved(): boolean {
    return this.view.challenge?.solved === true && this.view.clock.tick >= this.view.clock.goal;
  }

  shows(name: string): boolean {
    return isShown(this.presentation, name);
  }

  /** Buttons, files and the inspector can change any panel, so a lock on one of those holds them too. */
  get areActsLocked(): boolean {
    return namesIn(this.presentation.locked).some((name) => name === "tools" || name.startsWith("panel."));
  }

  /** Whether the reader can see and use what a hint needs. */
  allows(needs: Needs): boolean {
    const isFree = (name: string) => this.shows(name) && !isLocked(this.presentation, name);
    switch (needs.type) {
      case "nothing":
        return true;
      case "tools":
        return this.shows("tools") && !this.areActsLocked;
      case "setting":
        return isFree(needs.name) && !this.overrideOf(needs.name);
      case "panel":
        return isFree(`panel.${needs.name}`) && this.presentation.controls !== "none";
      case "transport":
        return this.shows("transport");
    }
  }

  /** Whether no lock or data of the user's stands in the way of a button's edit. */
  canUse({ edit }: Verb): boolean {
    if ("act" in edit) return !this.areActsLocked;
    const keys = Object.keys("set" in edit ? edit.set : edit.restart);
    const isSetting = (key: string) => key === "seed" || key in this.view.settings;
    const isFree = (key: string) => (isSetting(key) ? !isLocked(this.presentation, key) : !this.areActsLocked);
    return keys.every((key) => isFree(key) && !this.overrideOf(key));
  }

  /** The user's data that has disabled this setting, if any. */
  overrideOf(key: string): Override | undefined {
    return this.view.overrides.find(({ settings }) => settings.includes(key));
  }

  present(presentation: Presentation): void {
    this.player.core.present(presentation);
    this.player.look();
  }

  /** Its reader is to see this very moment, so it does not play by itself. */
  linkToNow(presentation = this.presentation): string {
    return this.player.core.link({ ...presentation, autoplay: undefined }, true);
  }

  /** Plays a run that has just been opened. A paused one is first taken to where there is something to see. */
  begin(wantsPlay: boolean, isExact: boolean): void {
    const plays = wantsPlay && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const { warmUp } = experiment(this.player.core.experiment());
    const { goal, parts }: Clock = this.player.core.clock();
    if (!plays && !isExact && warmUp > 0) this.player.warmUp(warmUp);
    this.shownStep = plays ? 0 : this.presentation.challenge ? Math.floor(goal / parts) : isExact ? 0 : warmUp;
    this.player.speed = this.presentation.speed;
    this.player.setPlaying(plays);
  }

  /** What a link to this run would give away, as in "your table". */
  privateContents(): string[] {
    // The view may be a frame behind an import.
    this.player.flush();
    const { privateData, hasData } = this.view;
    const hasImported = hasData && this.autosave.work.notes.hasImported;
    return privateData.length === 0 && hasImported ? ["what you imported"] : privateData;
  }

  /** A link, unless that would be too long, or would put what the reader imported into their browser's history. */
  publicLink(isExact: boolean): string | undefined {
    const { core } = this.player;
    // In the middle of a replay, a link would lack the edits that are still to come.
    if (this.privateContents().length > 0 || (isExact && core.work(0))) return undefined;
    const link = core.link(null, isExact);
    return flawOf(link) ? undefined : link;
  }

  updateAddress(): void {
    if (!this.autosave.canSave) return;
    this.lastLink = this.publicLink(true);
    if (this.autosave.hasWork) this.host.navigation?.replace(this, this.lastLink);
  }

  notify(notice: WorkNotice | undefined): void {
    this.notice = notice;
    this.host.redraw();
  }

  noteWork(effort: Effort): void {
    this.autosave.noteChange(this.host.keepsWork ? effort : Effort.None);
  }

  #notePlay(): void {
    // The site trains a net without being asked, and a reload should not lose that.
    if (this.host.navigation && !this.autosave.hasWork && this.player.core.learns()) this.noteWork(Effort.Played);
    this.autosave.keepSaving();
  }

  #warnOfStorage(): void {
    const hasWorkToLose =
      this.autosave.work.effort === Effort.Edited || (this.attempts > 0 && this.player.core.learns());
    if (this.#hasWarnedOfStorage || !hasWorkToLose) return;
    // A line that came in the middle of a stroke could move the stage under it.
    if (this.player.isHeld) return;
    this.#hasWarnedOfStorage = true;
    this.notify({ type: "unstored" });
  }

  /** Shows any error beside the control in use. Returns whether there was none. */
  attempt(command: (player: Player) => void, effort = Effort.Edited): boolean {
    this.attempts += 1;
    this.#lastEdit = undefined;
    try {
      command(this.player);
    } catch (error) {
      this.host.report({ text: messageOf(error) });
      this.player.refresh();
      return false;
    }
    this.announcesCursor = false;
    this.host.report(undefined);
    this.noteWork(effort);
    this.host.changed();
    // The command may have drawn already, and the change is only announced with a picture.
    this.player.refresh();
    if (effort === Effort.Edited) this.host.edited(this.#lastEdit);
    return true;
  }

  /** For the transport. In an embed, merely watching must not take the place of the reader's earlier work. */
  move(command: (player: Player) => void): void {
    const isOfferOpen = this.notice?.type === "earlier" && this.notice.summary.kind === "edited";
    const isWork = this.host.navigation || this.view.challenge || (this.player.core.learns() && !isOfferOpen);
    this.attempt(command, isWork ? Effort.Played : Effort.None);
  }

  edit(edit: Edit, amends = false): boolean {
    this.#dragged = null;
    return this.attempt((player) => player.edit(edit, amends));
  }

  /** Carries out what a field's text asks for, and brings the field up to date. */
  type(command: () => void): void {
    try {
      command();
    } catch (error) {
      this.host.report({ text: messageOf(error) });
    }
    this.player.flush();
  }

  /** All inputs from one drag of a `slider` are one edit, until `endDrag`. */
  set(key: string, value: unknown, slider: EventTarget | null = null): void {
    const amends = slider !== null && slider === this.#dragged;
    const hadBegun = this.player.core.clock().goal > 0;
    if (!this.attempt((player) => player.edit({ set: { [key]: value } }, amends))) return;
    this.#dragged = slider;
    const isReset = hadBegun && this.player.core.clock().goal === 0;
    if (isReset && this.shownStep > 0 && !this.player.wantsPlay) this.player.warmUp(this.shownStep);
  }

  endDrag(): void {
    this.#dragged = null;
  }

  /** What was begun on one run, or before an undo, must not go on after it. */
  finishInput(): void {
    this.host.finishInput();
    this.endDrag();
  }

  use({ edit, play }: Verb): void {
    const opensEditor = "act" in edit && edit.act === "editor";
    const isDone = opensEditor ? this.runs.openEditor() : this.edit(edit);
    if (isDone && play !== null) this.player.setPlaying(play);
  }
}
