/** What a widget tells its host page. */

import { plainStatus, type RunStatus } from "../engine/run";
import type { Session } from "./session";

export interface LabEvents {
  "neuroid-ready": CustomEvent<RunStatus>;
  "neuroid-play": CustomEvent<RunStatus>;
  "neuroid-pause": CustomEvent<RunStatus>;
  "neuroid-change": CustomEvent<RunStatus>;
  "neuroid-verdict": CustomEvent<RunStatus>;
  "neuroid-solved": CustomEvent<RunStatus & { link: string }>;
  "neuroid-error": CustomEvent<{ message: string }>;
}

declare global {
  interface GlobalEventHandlersEventMap extends LabEvents {}
}

export const EVENTS = ["ready", "play", "pause", "change", "verdict", "solved", "error"] as const;

/** Compares each picture with the one before, so that an event does not depend on what caused it. */
export class Herald {
  readonly #widget: HTMLElement;
  #last = { isPlaying: false, isSolved: false, verdict: "" };
  #hasChanged = false;

  constructor(widget: HTMLElement) {
    this.#widget = widget;
  }

  tell(name: (typeof EVENTS)[number], detail: object): void {
    this.#widget.dispatchEvent(new CustomEvent(`neuroid-${name}`, { detail, bubbles: true }));
  }

  noteChange(): void {
    this.#hasChanged = true;
  }

  follow(session: Session): void {
    const { player, view, isSolved } = session;
    const status = plainStatus(view.status);
    // The verdicts on the way through a replay are nobody's news.
    const verdict = view.clock.tick < view.clock.goal ? this.#last.verdict : status.verdict;
    session.verdicts.add(`${view.experiment}:${status.verdict}`);
    const [last, hasChanged, { isPlaying }] = [this.#last, this.#hasChanged, player];
    const link = isSolved && !last.isSolved ? session.linkToNow() : undefined;
    this.#last = { isPlaying, isSolved, verdict };
    this.#hasChanged = false;
    if (hasChanged) this.tell("change", status);
    if (verdict !== last.verdict) this.tell("verdict", status);
    if (link) this.tell("solved", { ...status, link });
    if (isPlaying !== last.isPlaying) this.tell(isPlaying ? "play" : "pause", status);
  }
}
