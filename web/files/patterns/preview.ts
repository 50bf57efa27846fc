/** Patterns as they would be stored, with their size, transpose and invert. */

import { html, nothing, type TemplateResult } from "lit";
import type { Theme } from "../../draw/colours";
import { picture } from "../../draw/space-element";
import type { FileKind, Raster } from "../../generated/protocol";
import { flag, type Input } from "../../lab/fields";
import { messageOf } from "../../lab/problem";
import type { Picture } from "../picture";
import type { Preview, Shown } from "../preview";
import { SlicedReading } from "../slices";
import { counted } from "../words";
import { MAX_SIDE, type PatternOptions, type Patterns, patternOf, readPatternsInSlices } from "./patterns";

type Kind = Extract<FileKind, { type: "patterns" }>;
export type PatternSource = { name: string; content: string | Picture };

const MAX_SHOWN = 24;
const MAX_NAME_LENGTH = 100;

export class PatternPreview implements Preview {
  readonly #options: PatternOptions = {};
  readonly #kind: Kind;
  readonly #sources: PatternSource[];
  readonly #theme: Theme;
  readonly #redraw: () => void;
  readonly #reading: SlicedReading<Patterns>;
  /** How many of the first patterns are wanted, since a file of digits holds thousands. */
  #wanted: number | undefined;
  /** The pattern that a cue would be made from. */
  #chosen = 0;

  constructor(kind: Kind, sources: PatternSource[], theme: Theme, redraw: () => void) {
    this.#kind = kind;
    this.#sources = sources;
    this.#theme = theme;
    this.#redraw = redraw;
    this.#reading = new SlicedReading(redraw);
    this.#read();
  }

  cancel(): void {
    this.#reading.cancel();
  }

  *#readOne({ name, content }: PatternSource, size: { width?: number; height?: number }): Generator<number, Patterns> {
    const options = { ...this.#options, ...size };
    if (typeof content === "string") return yield* readPatternsInSlices(content, options);
    // A picture that is small enough is taken pixel for pixel.
    const isSmall = Math.max(content.width, content.height) <= MAX_SIDE / 2;
    const natural = options.transpose ? { width: content.height, height: content.width } : content;
    const usual = isSmall ? natural : this.#kind;
    const [width, height] = [options.width ?? usual.width, options.height ?? usual.height];
    return {
      width,
      height,
      patterns: [patternOf(content, width, height, options)],
      names: [name.replace(/\.\w+$/, "")],
    };
  }

  /** Later files take the size of the first. */
  *#readAll(): Generator<number, Patterns> {
    const all: Patterns[] = [];
    for (const source of this.#sources)
      all.push(yield* this.#readOne(source, all[0] ? { width: all[0].width, height: all[0].height } : {}));
    const { width = 1, height = 1 } = all[0] ?? {};
    return { width, height, patterns: all.flatMap((it) => it.patterns), names: all.flatMap((it) => it.names) };
  }

  #read(): void {
    void this.#reading.start(this.#readAll());
  }

  #change(options: PatternOptions): void {
    Object.assign(this.#options, options);
    this.#read();
  }

  #controls(): TemplateResult {
    const field = (label: string, max: number, found: number | undefined, set: (value?: number) => void) =>
      html`<label>${label}<input type="number" min="1" max=${max} placeholder=${found ?? "?"}
        @input=${({ target }: Input) => set(target.value ? Number(target.value) : undefined)}></label>`;
    const want = (count?: number) => {
      this.#wanted = count === undefined ? undefined : Math.max(1, count);
      this.#redraw();
    };
    const count = this.#reading.result?.patterns.length ?? 0;
    return html`${field("Width", MAX_SIDE, this.#reading.result?.width, (width) => this.#change({ width }))}
      ${field("Height", MAX_SIDE, this.#reading.result?.height, (height) => this.#change({ height }))}
      ${count > MAX_SHOWN ? field("Take the first", count, count, want) : nothing}
      ${flag("Transpose", this.#options.transpose, (transpose) => this.#change({ transpose }))}
      ${flag("Invert", this.#options.invert, (invert) => this.#change({ invert }))}`;
  }

  show(): Shown {
    const options = this.#controls();
    const { uses } = this.#kind;
    const unavailable = uses.map(([, label]) => ({ label }));
    if (this.#reading.progress !== undefined)
      return { options, body: nothing, progress: this.#reading.progress, offers: unavailable };
    if (!this.#reading.result)
      return { options, body: nothing, problem: messageOf(this.#reading.error), offers: unavailable };
    const { width, height, names: given } = this.#reading.result;
    const patterns = this.#reading.result.patterns.slice(0, this.#wanted);
    const names = patterns.map((_, index) =>
      [...(given[index]?.trim() || `pattern ${index + 1}`)].slice(0, MAX_NAME_LENGTH).join(""),
    );
    const chosen = Math.min(this.#chosen, patterns.length - 1);
    const card = (pattern: number[], index: number) => {
      const choose = () => {
        this.#chosen = index;
        this.#redraw();
      };
      const values = { bytes: Uint8Array.from(pattern, (cell) => cell + 1) };
      const raster: Raster = {
        columns: width,
        rows: height,
        area: null,
        texture: "squares",
        scale: { type: "spin" },
        values,
      };
      return html`<li><button class="picture" aria-label="Choose ${names[index]} as the cue" aria-pressed=${index === chosen}
        @click=${choose}>${picture(raster, this.#theme)}</button><span class="name">${names[index]}</span></li>`;
    };
    const body = html`<ul class="cards">${patterns.slice(0, MAX_SHOWN).map(card)}</ul>
      <p>${counted(patterns.length, "pattern")} of ${width}×${height}. The net is now ${this.#kind.width}×${this.#kind.height}.</p>`;
    const offer = ([act, label]: [string, string]) => ({
      label,
      edit: () => ({ act, item: chosen, value: { width, height, patterns, names } }),
    });
    return { options, body, offers: uses.map(offer) };
  }
}
