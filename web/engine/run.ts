import type { ChallengeReport, Hint, PanelName, Status, SweepPoint } from "../generated/protocol";
import { bulk, type Values } from "./edit";
import { planText, type SweepPlan } from "./sweep-plan";
import { type PlainTable, plainTable } from "./table";
import type { Core } from "./wasm";

const ARRAYS = [Int8Array, Uint8Array, Uint32Array, Float32Array, Float64Array];
export type Numbers = Int8Array | Uint8Array | Uint32Array | Float32Array | Float64Array;
export type Reading = number | string | Numbers;

export interface RunStatus {
  step: number;
  outcome: Status["outcome"]["outcome"];
  period?: number;
  verdict: string;
  text: string;
}

export const sentenceOf = (text: string, hints: Hint[]): string => [text, ...hints.map((hint) => hint.text)].join(" ");

export function plainStatus({ step, outcome, verdict }: Status): RunStatus {
  return { step, ...outcome, verdict: verdict.name, text: sentenceOf(verdict.text, verdict.hints) };
}

/** A run as scripts see it. Every call completes before it returns. */
export class Run {
  #core: Core | undefined;
  readonly #changed: (closed: boolean) => void;

  constructor(core: Core, changed: (closed: boolean) => void = () => {}) {
    this.#core = core;
    this.#changed = changed;
  }

  /** A widget may have left the run part of the way through a replay. */
  get #caughtUp(): Core {
    if (!this.#core) throw new Error("This run is closed.");
    this.#core.finish();
    return this.#core;
  }

  #change<Result>(change: (core: Core) => Result): Result {
    const result = change(this.#caughtUp);
    this.#changed(false);
    return result;
  }

  step(count = 1): void {
    this.#change((core) => core.step(bulk(count)));
  }

  train(epochs = 1): void {
    this.#change((core) => core.train(bulk(epochs)));
  }

  relax(): void {
    this.#change((core) => core.relax());
  }

  seek(step: number): void {
    this.#change((core) => core.seek(bulk(step)));
  }

  /** With an object, sets several values as one edit. */
  set(key: string | Values, value?: unknown): void {
    if (typeof key === "string" && value === undefined) throw new Error(`${key} needs a value.`);
    this.#change((core) => core.edit(bulk({ set: typeof key === "string" ? { [key]: value } : key })));
  }

  /** Makes the sweep part of the run, and completes it. Without a plan, completes the one that the run has. */
  sweep(plan?: SweepPlan): SweepPoint[] {
    if (plan === undefined) return this.#caughtUp.sweep();
    this.set("sweep", planText(plan));
    try {
      return this.#caughtUp.sweep();
    } catch (error) {
      this.undo();
      throw error;
    }
  }

  restart(): void {
    this.#change((core) => core.edit({ restart: {} }));
  }

  undo(): boolean {
    return this.#change((core) => core.undo());
  }

  redo(): boolean {
    return this.#change((core) => core.redo());
  }

  get(key: string): unknown {
    return this.#caughtUp.get(bulk(key));
  }

  /** A loop can pass the last result as `into`, since allocating a large array takes longer than filling it. */
  read(name: string): Reading;
  read<Into extends Numbers>(name: string, into: Into): Into;
  read(name: string, into?: Numbers): Reading {
    if (into === undefined) return this.#caughtUp.read(bulk(name));
    if (!ARRAYS.some((type) => into instanceof type)) throw new Error("into must be a typed array, as read gives.");
    this.#caughtUp.readInto(bulk(name), into);
    return into;
  }

  /** The stage comes first. */
  panels(): PanelName[] {
    return this.#caughtUp.panels();
  }

  /** What a panel measures, in the user's units. */
  table(id: string): PlainTable {
    if (id === "sweep") this.#caughtUp.sweep();
    return plainTable(this.#caughtUp.table(bulk(id), null));
  }

  predict(rows: ArrayLike<ArrayLike<number> | number>): Float64Array {
    return this.#caughtUp.predict(bulk(rows));
  }

  status(): RunStatus {
    return plainStatus(this.#caughtUp.status());
  }

  /** How the run stands against these conditions, or else against the challenge that it came with, if any. */
  challenge(conditions?: string): ChallengeReport | null {
    return this.#caughtUp.challenge(bulk(conditions));
  }

  link(): string {
    return this.#caughtUp.link(null, true);
  }

  scene(): Values {
    return JSON.parse(this.#caughtUp.json(null, true));
  }

  close(): void {
    this.#changed(true);
    this.#core?.free();
    this.#core = undefined;
  }
}
