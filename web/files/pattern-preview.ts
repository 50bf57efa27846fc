/** Patterns as they would be stored, with their size, transpose and invert. */

import { html, nothing } from "lit";
import type { Theme } from "../draw/colours";
import { picture } from "../draw/space-element";
import type { FileKind, Raster } from "../generated/protocol";
import { flag, type Input } from "../lab/fields";
import { messageOf } from "../lab/problem";
import { LONGEST_SIDE, type PatternOptions, type Patterns, patternOf, readPatterns } from "./patterns";
import type { Picture } from "./picture";
import type { Preview, Shown } from "./preview";
import { counted } from "./words";

type Kind = Extract<FileKind, { type: "patterns" }>;
export type Source = { name: string; content: string | Picture };

const MOST_SHOWN = 24;
const LONGEST_NAME = 100;

export class PatternPreview implements Preview {
  readonly #options: PatternOptions = {};
  readonly #kind: Kind;
  readonly #sources: Source[];
  readonly #theme: Theme;
  /** The pattern that a cue would be made from. */
  #chosen = 0;

  constructor(kind: Kind, sources: Source[], theme: Theme) {
    this.#kind = kind;
    this.#sources = sources;
    this.#theme = theme;
  }

  #readOne({ name, content }: Source, size: { width?: number; height?: number }): Patterns {
    const options = { ...this.#options, ...size };
    if (typeof content === "string") return readPatterns(content, options);
    // A picture that is small enough is taken pixel for pixel.
    const isSmall = Math.max(content.width, content.height) <= LONGEST_SIDE / 2;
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
  #read(): Patterns {
    const all: Patterns[] = [];
    for (const source of this.#sources)
      all.push(this.#readOne(source, all[0] ? { width: all[0].width, height: all[0].height } : {}));
    const { width = 1, height = 1 } = all[0] ?? {};
    return { width, height, patterns: all.flatMap((it) => it.patterns), names: all.flatMap((it) => it.names) };
  }

  show(redraw: () => void): Shown {
    let [found, problem]: [Patterns | undefined, string | undefined] = [undefined, undefined];
    try {
      found = this.#read();
    } catch (error) {
      problem = messageOf(error);
    }
    const { width = 0, height = 0, patterns = [] } = found ?? {};
    const names = patterns.map((_, index) =>
      [...(found?.names[index]?.trim() || `pattern ${index + 1}`)].slice(0, LONGEST_NAME).join(""),
    );
    const change = (options: PatternOptions) => {
      Object.assign(this.#options, options);
      redraw();
    };
    const size = (key: "width" | "height", label: string) => html`<label>${label}
      <input type="number" min="1" max=${LONGEST_SIDE} placeholder=${found?.[key] ?? "?"}
        @input=${({ target }: Input) => change({ [key]: target.value ? Number(target.value) : undefined })}></label>`;
    const turn = (key: "transpose" | "invert", label: string) =>
      flag(label, this.#options[key], (isOn) => change({ [key]: isOn }));
    const chosen = Math.min(this.#chosen, patterns.length - 1);
    const card = (pattern: number[], index: number) => {
      const choose = () => {
        this.#chosen = index;
        redraw();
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
    const body = html`<div class="options">${size("width", "Width")}${size("height", "Height")}${turn("transpose", "Transpose")}${turn("invert", "Invert")}</div>
      <ul class="cards">${patterns.slice(0, MOST_SHOWN).map(card)}</ul>
      ${found ? html`<p>${counted(patterns.length, "pattern")} of ${width}×${height}. The net is now ${this.#kind.width}×${this.#kind.height}.</p>` : nothing}`;
    const offer = ([act, label]: [string, string]) => ({
      label,
      edit: found && (() => ({ act, item: chosen, value: { width, height, patterns, names } })),
    });
    return { body, problem, offers: this.#kind.uses.map(offer) };
  }
}
