/** Keeps a widget's last good scene outside the wasm, for when that traps or the page is loaded again. */

import { hasTrapped } from "../engine/trap";
import type { Player } from "../play/player";
import { flawOf } from "../share/addresses";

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
    this.#timer = window.setTimeout(() => this.keep(), Math.max(LULL_MS, LULL_PER_COST * this.#cost));
  }

  cancel(): void {
    clearTimeout(this.#timer);
  }

  /** Returns the reader's work, if there is any. The middle of a replay is kept only for want of anything else. */
  keep(): Keepsake | undefined {
    const [player, start] = [this.#player, performance.now()];
    this.cancel();
    if (player && !hasTrapped && !player.isClosed && (!player.core.work(0) || !(this.kept || this.#isChanged))) {
      const link = player.core.link(null, true);
      this.kept = { link, scene: flawOf(link) ? player.core.sceneInBulk() : undefined };
      if (this.#isChanged) this.listener?.(this.kept);
      this.#cost = performance.now() - start;
    }
    return this.#isChanged ? this.kept : undefined;
  }
}
