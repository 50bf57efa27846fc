/** Keeps a widget's last good scene outside the wasm, for when that traps or the page is loaded again. */

import { addressable, flawOf } from "../engine/link";
import { hasTrapped } from "../engine/trap";
import type { Player } from "../play/player";

export interface Keepsake {
  link: string;
  /** Only if the link cannot hold the run. It is in bulk, which is far quicker to make and to store than text. */
  scene?: unknown;
}

/** Safari allows 100 writes of the address in 30 seconds. Keeping only after this long a lull stays far below that. */
const LULL_MS = 700;
/** A large scene is kept less often, so that keeping takes only a small share of the time. */
const LULL_PER_COST = 10;

export class Keeper {
  kept: Keepsake | undefined;
  /** Hears of each scene that is kept once the reader has changed something. */
  listener: ((kept: Keepsake) => void) | undefined;
  #player: Player | undefined;
  #isChanged = false;
  #timer: number | undefined;
  #cost = 0;

  /** A scene has been opened, and nobody has worked on it yet. */
  begin(player: Player): void {
    this.#player = player;
    this.#isChanged = false;
    this.keepSoon();
  }

  noteChange(): void {
    this.#isChanged = true;
    this.keepSoon();
  }

  keepSoon(): void {
    this.cancel();
    const keep = () => {
      // Copying a large scene and storing it each take long enough to deserve a task of their own.
      if (this.#take()) this.#timer = window.setTimeout(() => this.#tell());
    };
    this.#timer = window.setTimeout(keep, Math.max(LULL_MS, LULL_PER_COST * this.#cost));
  }

  keepNow(): void {
    this.cancel();
    if (this.#take()) this.#tell();
  }

  cancel(): void {
    clearTimeout(this.#timer);
  }

  /** The reader's latest work, if there is any and a link can hold it. */
  linkToWork(): string | undefined {
    const link = this.#isChanged ? (this.#link() ?? this.kept?.link) : undefined;
    return link && !flawOf(link) ? link : undefined;
  }

  /** The middle of a replay is kept only for want of anything else. */
  #link(): string | undefined {
    const player = this.#player;
    if (!player || hasTrapped || player.isClosed) return undefined;
    return player.core.work(0) && (this.kept || this.#isChanged) ? undefined : player.core.link(null, true);
  }

  /** Returns whether there was a scene to keep. */
  #take(): boolean {
    const start = performance.now();
    const link = this.#link();
    if (!link) return false;
    this.kept = { link: addressable(link), scene: flawOf(link) ? this.#player?.core.sceneInBulk() : undefined };
    this.#cost = performance.now() - start;
    return true;
  }

  #tell(): void {
    const start = performance.now();
    if (this.#isChanged && this.kept) this.listener?.(this.kept);
    this.#cost += performance.now() - start;
  }
}
