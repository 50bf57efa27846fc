/** Paces a run in time, and keeps its view up to date while someone can see it. */

import { bulk, type Edit } from "../engine/edit";
import { Run } from "../engine/run";
import { hasTrapped } from "../engine/trap";
import { Core, type Scene } from "../engine/wasm";
import type { Clock, DataTable, Rest, View } from "../generated/protocol";
import { nextFrame } from "./loop";
import { ViewBudget } from "./view-budget";

export type Point = [number, number];

/** After a longer gap the tab was hidden or asleep, and the run goes on from where it was. */
const LONGEST_GAP_MS = 500;

/** A large sweep could take minutes, and is printed as far as it has got. */
const LONGEST_PRINT_WAIT_MS = 5000;

export class Player {
  readonly core: Core;
  readonly run: Run;
  view: View;
  /** Steps per second, in place of the run's own pace. */
  speed: number | undefined;
  /** Hears of each change that a script makes. */
  onScriptChange: (() => void) | undefined;
  /** Hears of each edit that the reader makes. */
  onEdit: ((edit: Edit) => void) | undefined;
  /** The point last pointed at in each panel. */
  readonly #focus: Record<string, Point | undefined> = {};
  readonly #redraw: (isBrief?: boolean) => void;
  /** Whether the user wants it to play. It stays true at a rest, so that an edit sets the run going again. */
  #playing = false;
  #playsThroughPause = false;
  #held = false;
  /** Unknown until the browser has looked. */
  #visible: boolean | undefined;
  #isWarmingUp = false;
  #closed = false;
  #stale = false;
  #lastTime: number | undefined;
  readonly #budget = new ViewBudget();
  /** Whether the last frame had no time left to show its work. */
  owesView = false;
  #owedTicks = 0;
  /** Ticks between two looks at the clock. */
  #chunk = 1;
  #waiting: (() => void)[] = [];

  constructor(scene: Scene, redraw: (isBrief?: boolean) => void) {
    this.core = Core.open(scene, true);
    this.run = new Run(this.core, (closed) => {
      this.#closed = closed;
      if (!closed) this.onScriptChange?.();
      this.refresh();
    });
    this.#redraw = redraw;
    this.view = this.core.view(null);
  }

  get isClosed(): boolean {
    return this.#closed;
  }

  get isHeld(): boolean {
    return this.#held;
  }

  get stepsPerSecond(): number {
    return this.speed ?? this.view.clock.speed;
  }

  get wantsPlay(): boolean {
    return this.#playing;
  }

  get isPlaying(): boolean {
    const { status, clock } = this.view;
    // A replay goes on through its rests, since edits may follow them.
    return this.#playing && (!this.#stopsAt(status.verdict.rest) || clock.tick < clock.reached);
  }

  /** At the end of a run, this plays it again. */
  play(): void {
    this.#look();
    const { status, clock } = this.view;
    if (status.verdict.rest === "end" && clock.tick >= clock.reached) this.core.aim(clock.first);
    this.#playsThroughPause = status.verdict.rest === "pause";
    this.setPlaying(true);
  }

  setPlaying(playing: boolean): void {
    this.#playing = playing;
    this.refresh();
  }

  /** Time stands still during a gesture. */
  hold(held: boolean): void {
    this.#held = held;
    this.refresh();
  }

  setVisible(visible: boolean | undefined): void {
    this.#visible = visible;
    nextFrame(this.#frame);
  }

  point(panel: string, point: Point | undefined): void {
    this.#focus[panel] = point;
    this.refresh();
  }

  /** The numbers behind a panel, as it is shown. */
  table(panel: string): DataTable {
    return this.core.table(panel, this.#focus);
  }

  csv(panel: string): string {
    return this.core.tableCsv(panel, this.#focus);
  }

  /** Pauses, and moves to the tick that `choose` picks. */
  seek(choose: (clock: Clock) => number): void {
    this.#playing = false;
    const clock: Clock = this.core.clock();
    this.change((core) => core.aim(Math.max(clock.first, choose(clock))));
  }

  /** Pauses where it stands, and gives up the rest of any replay. */
  halt(): void {
    this.seek((clock) => clock.tick);
  }

  /** Like seeking, but put off while the widget is out of sight. A script that asks for the run still finds it done. */
  warmUp(steps: number): void {
    this.seek(({ parts }) => steps * parts);
    this.#isWarmingUp = true;
  }

  /** A printer waits for no frame, so this does at once what was put off while the widget was out of sight. */
  finishPictures(): void {
    if (this.#isWarmingUp) this.core.finish();
    this.#refine(performance.now() + LONGEST_PRINT_WAIT_MS);
    this.refresh();
    this.flush();
  }

  edit(edit: Edit, amends = false): void {
    this.change((core) => core.editAsReader(bulk(edit), amends));
    this.onEdit?.(edit);
  }

  change(change: (core: Core) => void): void {
    change(this.core);
    // The model may have become far larger.
    this.#chunk = 1;
    this.#isWarmingUp = false;
    this.#playsThroughPause = false;
    this.refresh();
  }

  /** Resolves once any replay has finished or been cancelled. */
  caughtUp(): Promise<void> {
    return new Promise((resolve) => {
      this.#waiting.push(resolve);
      nextFrame(this.#frame, true);
    });
  }

  /** Brings the view up to date now, instead of in the next frame. */
  flush(): void {
    if (!this.#stale || this.#closed) return;
    this.#look();
    this.#redraw();
  }

  /** Brings the view up to date now, and leaves drawing it to the next frame. */
  look(): void {
    this.#look();
    this.refresh();
  }

  refresh(): void {
    this.#stale = true;
    this.#budget.wantAll();
    nextFrame(this.#frame);
  }

  readonly #frame = (time: number, deadline: number): void => {
    if (this.#closed || hasTrapped) {
      this.#redraw();
      for (const resolve of this.#waiting.splice(0)) resolve();
      return;
    }
    const isAwaited = this.#waiting.length > 0;
    if (!this.#visible && !isAwaited) {
      this.#lastTime = undefined;
      return;
    }
    if (this.owesView) {
      this.owesView = false;
      this.#show(time, true);
      nextFrame(this.#frame, isAwaited);
      return;
    }
    const start = performance.now();
    let isBehind = !(this.#isWarmingUp && this.#visible === false) && this.core.work(0);
    if (isBehind) isBehind = this.#work(deadline);
    else if (this.#visible) this.#advance(time, deadline);
    const isRefining = !isBehind && this.#visible === true && this.#refine(this.#budget.earlierDeadline(deadline));
    if (isAwaited && !isBehind) this.#budget.wantAll();
    this.owesView = (isBehind || !isAwaited) && !this.#budget.fitsAfter(time, performance.now() - start);
    if (!this.owesView) this.#show(time, isBehind || isRefining);
    if (!isBehind) for (const resolve of this.#waiting.splice(0)) resolve();
    const isMoving = this.isPlaying && !this.#held;
    this.#lastTime = isMoving && !isBehind ? time : undefined;
    if (isMoving || isBehind || isRefining || this.owesView) nextFrame(this.#frame, isBehind && isAwaited);
  };

  /** The last frame of any movement shows everything. */
  #show(time: number, isWorking: boolean): void {
    if (!this.#stale || this.#closed) return;
    const start = performance.now();
    this.#look();
    const isBrief = !this.#budget.isAllDue(time) && (isWorking || (this.isPlaying && !this.#held));
    this.#stale ||= isBrief;
    this.#redraw(isBrief);
    this.#budget.note(time, performance.now() - start, isBrief);
  }

  #advance(time: number, deadline: number): void {
    if (!this.isPlaying || this.#held || this.#lastTime === undefined) return;
    const { tick, reached, parts }: Clock = this.core.clock();
    const gap = time - this.#lastTime;
    this.#owedTicks += ((gap > LONGEST_GAP_MS ? 1000 / 60 : gap) / 1000) * this.stepsPerSecond * parts;
    const ticks = Math.floor(this.#owedTicks);
    this.#owedTicks -= ticks;
    if (ticks <= 0) return;
    const end = tick + ticks;
    // Step by step, so that a run rests, or meets its goal, at the same step at any speed.
    for (let at = tick; at < end; ) {
      const stepEnd = (Math.floor(at / parts) + 1) * parts;
      at = Math.min(end, stepEnd);
      if (!this.#moveTo(at, deadline)) return;
      if (this.#shouldStop(at >= reached)) {
        // A run that comes to rest within a step completes it.
        this.#moveTo(stepEnd, deadline);
        return;
      }
      if (performance.now() > deadline) return;
    }
  }

  /** Returns whether it got there. What does not fit in the frame is dropped, so that a slow machine plays slowly. */
  #moveTo(tick: number, deadline: number): boolean {
    this.core.aim(tick);
    const isLate = this.#work(deadline);
    if (isLate) this.core.aim(this.core.clock().tick);
    return !isLate;
  }

  /** A replay goes on through its rests, so only a moment that is new can be one. */
  #shouldStop(isNew: boolean): boolean {
    if (this.view.challenge?.solved === false && this.core.challenge(null).solved) return true;
    const rest = this.core.rest();
    if (!rest) this.#playsThroughPause = false;
    return isNew && this.#stopsAt(rest);
  }

  #stopsAt(rest: Rest | null): boolean {
    return rest === "end" || (rest === "pause" && !this.#playsThroughPause);
  }

  /** Returns whether the goal is still ahead. */
  #work(deadline: number): boolean {
    this.#stale = true;
    for (let start = performance.now(); this.core.work(this.#chunk); ) {
      const end = performance.now();
      if (end - start < 1) this.#chunk = Math.min(2 * this.#chunk, 2 ** 30);
      else if (end - start > 3) this.#chunk = Math.ceil(this.#chunk / 2);
      if (end >= deadline) return true;
      start = end;
    }
    return false;
  }

  /** Returns whether there was anything to refine. */
  #refine(deadline: number): boolean {
    if (!this.core.refine()) return false;
    while (performance.now() < deadline && this.core.refine());
    this.#stale = true;
    return true;
  }

  #look(): void {
    const wasSolved = this.view.challenge?.solved;
    this.view = this.core.view(this.#focus);
    // A goal may be met only in passing, and must then wait to be handed in.
    if (wasSolved === false && this.view.challenge?.solved) this.#playing = false;
    // A script may finish a replay without a word to the player.
    this.#stale = this.view.clock.tick < this.view.clock.goal;
    if (!this.view.status.verdict.rest) this.#playsThroughPause = false;
  }
}
