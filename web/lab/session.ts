/** One widget's state beside its run, and the commands that its controls give. */

import type { Theme } from "../draw/colours";
import type { Edit } from "../engine/edit";
import { namesIn, type Presentation } from "../engine/presentation";
import { experiment, Scene } from "../engine/wasm";
import type { Clock, Experiment, Needs, Override, Verb, View } from "../generated/protocol";
import { Player } from "../play/player";
import { isLocked, isShown } from "./parts";
import type { Presenter } from "./presenter";
import { messageOf, type Problem } from "./problem";

export interface Host {
  presenter: Presenter;
  theme(): Theme;
  /** A brief one is for the stage alone. */
  redraw(isBrief?: boolean): void;
  /** Where dialogs go. */
  dialogs(): Element;
  /** The user has changed what a link would hold. */
  changed(): void;
  report(problem: Problem | undefined): void;
}

export function randomSeed(): number {
  return (crypto.getRandomValues(new Uint32Array(1))[0] ?? 0) % 1e6;
}

export class Session {
  readonly player: Player;
  readonly host: Host;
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

  constructor(scene: Scene, host: Host) {
    this.host = host;
    this.player = new Player(scene, (isBrief) => host.redraw(isBrief));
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

  /** Shows any error in place. Returns whether there was none. */
  attempt(command: (player: Player) => void, key?: string): boolean {
    try {
      command(this.player);
    } catch (error) {
      this.host.report({ text: messageOf(error), key });
      return false;
    }
    this.announcesCursor = false;
    this.host.report(undefined);
    this.host.changed();
    return true;
  }

  edit(edit: Edit, amends = false): boolean {
    this.#dragged = null;
    return this.attempt((player) => player.edit(edit, amends));
  }

  /** All inputs from one drag of a `slider` are one edit, until `endDrag`. */
  set(key: string, value: unknown, slider: EventTarget | null = null): void {
    const amends = slider !== null && slider === this.#dragged;
    const hadBegun = this.player.core.clock().goal > 0;
    if (!this.attempt((player) => player.edit({ set: { [key]: value } }, amends), key)) return;
    this.#dragged = slider;
    const isReset = hadBegun && this.player.core.clock().goal === 0;
    if (isReset && this.shownStep > 0 && !this.player.wantsPlay) this.player.warmUp(this.shownStep);
  }

  endDrag(): void {
    this.#dragged = null;
  }

  use({ edit, play }: Verb): void {
    if (this.edit(edit) && play !== null) this.player.setPlaying(play);
  }

  /** Opens a link or a scene in place of the run, which undo brings back. */
  open(source: unknown): boolean {
    return this.#visit(() => Scene.read(source));
  }

  openPreset(id: string): boolean {
    return this.#visit(() => this.player.core.presetScene(id));
  }

  #visit(read: () => Scene): boolean {
    return this.attempt((player) => {
      const scene = read();
      const isExact = scene.isExact();
      scene.personalise(randomSeed());
      player.change((core) => core.visit(scene));
      player.look();
      this.begin(!isExact, isExact);
    });
  }
}
