/** How much of a moving run there is time to show. Drawing and laying out a view take a multiple of describing it. */

/** Each millisecond of describing past `free` earns a `pause`, in which only the stage follows. */
const FULL_VIEW_MS = { free: 2.5, pause: 30, longestPause: 160 };
/** Leaves a margin below the 50 ms at which a page feels held up. */
const LONGEST_FRAME_MS = 36;
/** Less work than this is not worth a frame of its own. */
const SLIGHT_WORK_MS = 4;

export class ViewBudget {
  readonly #costs = { all: 0, brief: 0 };
  #allDue = 0;

  /** Whether a frame can show a view after so many milliseconds of work. */
  fitsAfter(time: number, work: number): boolean {
    const cost = this.#costs[this.isAllDue(time) ? "all" : "brief"];
    return work < SLIGHT_WORK_MS || work + 2 * cost < LONGEST_FRAME_MS;
  }

  /** When work that can wait should end, so as to leave a costly view more of the frame. */
  earlierDeadline(deadline: number): number {
    return deadline - Math.min(SLIGHT_WORK_MS, Math.max(0, 2 * (this.#costs.all - 1)));
  }

  isAllDue(time: number): boolean {
    return time >= this.#allDue;
  }

  wantAll(): void {
    this.#allDue = 0;
  }

  note(time: number, cost: number, wasBrief: boolean): void {
    const { free, pause, longestPause } = FULL_VIEW_MS;
    this.#costs[wasBrief ? "brief" : "all"] = cost;
    if (!wasBrief) this.#allDue = time + Math.min(longestPause, pause * (cost - free));
  }
}
