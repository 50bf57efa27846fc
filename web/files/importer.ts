/** The one way in for picked files, dropped files and pasted text. Nothing changes until a preview is accepted. */

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { FileKind } from "../generated/protocol";
import { type Choice, filePicker, type Input } from "../lab/fields";
import { messageOf, problemBox } from "../lab/problem";
import type { Session } from "../lab/session";
import { Dialog } from "./dialog";
import { NetPreview } from "./matrices/preview";
import { CellsPreview } from "./patterns/cells-preview";
import { PatternPreview } from "./patterns/preview";
import { labelledMenu, type Offer, type Preview, type Shown } from "./preview";
import { readSource, type Source } from "./source";
import { TablePreview } from "./tables/preview";

export type Importable = Exclude<FileKind, { type: "picture" | "export" }>;

/** A text field with more than this is slow to lay out. */
const MAX_SHOWN_CHARACTERS = 100_000;
const TITLES: Record<Importable["type"], string> = {
  table: "Use your own table",
  patterns: "Use your own patterns",
  cells: "Use your own pattern",
  net: "Use your own net",
};
const HELP = {
  cells: "Golly's RLE, with two states or more, or a drawing or a picture, whose ink becomes state 1.",
  net: "A square matrix with a row of weights into each unit, perhaps with names, or lines of source, target and weight.",
  patterns: "Drawings with # and ., rows of 0 and 1 or of greys, RLE, or pictures, whose dark parts are on.",
};
const ENCODINGS: Choice[] = [
  ["UTF-8", "UTF-8"],
  ["windows-1252", "Western European"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
  ["windows-1253", "Greek"],
  ["windows-1254", "Turkish"],
  ["macintosh", "Mac Roman"],
  ["shift_jis", "Japanese"],
  ["gb18030", "Chinese"],
  ["euc-kr", "Korean"],
];
const READING: Shown = { body: nothing, progress: 0, offers: [] };

export class Importer {
  readonly title: string;
  readonly #session: Session;
  readonly #kind: Importable;
  readonly #dialog: Dialog;
  /** Kept so that they can be read again in another encoding. */
  #files: File[] = [];
  #sources: Source[] = [];
  #sheet = 0;
  #preview: Preview | undefined;
  /** From reading a file, or from the experiment's refusal. */
  #problem: string | undefined;

  constructor(host: Element, session: Session, kind: Importable) {
    this.title = TITLES[kind.type];
    this.#session = session;
    this.#kind = kind;
    this.#dialog = new Dialog(host, this);
    this.#dialog.element.addEventListener("close", () => this.#clear());
    this.#dialog.redraw();
  }

  async takeFiles(files: File[], encoding?: string): Promise<void> {
    this.#clear();
    const taken = [...files];
    this.#files = taken;
    const reading = new AbortController();
    this.#preview = { show: () => READING, cancel: () => reading.abort() };
    this.#redraw();
    try {
      if (this.#kind.type !== "patterns" && files.length > 1) throw new Error("Choose one file at a time.");
      const sources = await Promise.all(files.map((file) => readSource(file, reading.signal, encoding)));
      if (this.#files === taken) this.#take(sources);
    } catch (error) {
      if (this.#files !== taken) return;
      this.#clear();
      this.#problem = messageOf(error);
      this.#dialog.redraw();
    }
  }

  takeText(text: string): void {
    this.#clear();
    this.#take(text.trim() ? [{ type: "text", name: "Pasted text", text, hasOtherReadings: false }] : []);
  }

  #clear(): void {
    this.#preview?.cancel?.();
    this.#preview = undefined;
    this.#files = [];
    this.#sources = [];
  }

  readonly #redraw = (): void => {
    this.#problem = undefined;
    this.#dialog.redraw();
  };

  #take(sources: Source[], sheet = 0): void {
    this.#preview?.cancel?.();
    this.#sources = sources;
    this.#sheet = sheet;
    this.#preview = this.#newPreview();
    this.#redraw();
  }

  #newPreview(): Preview | undefined {
    const kind = this.#kind;
    const contents = this.#sources.map((source) => {
      if (source.type === "workbook") return { name: source.name, content: source.sheets[this.#sheet]?.text ?? "" };
      return { name: source.name, content: source.type === "text" ? source.text : source.picture };
    });
    const [first] = contents;
    if (!first) return undefined;
    if (kind.type === "patterns") return new PatternPreview(kind, contents, this.#session.host.theme(), this.#redraw);
    if (kind.type === "cells") return new CellsPreview(kind, first.content, this.#session.host.theme());
    if (typeof first.content !== "string") throw new Error(`${first.name} is a picture, and this needs a table.`);
    if (kind.type === "net") return new NetPreview(first.content, this.#redraw);
    const isSheet = this.#sources[0]?.type === "workbook";
    return new TablePreview(kind, first.content, isSheet ? { separator: "\t", decimal: "." } : {}, this.#redraw);
  }

  #accept({ edit }: Offer): void {
    try {
      if (!edit) return;
      this.#session.player.edit(edit());
    } catch (error) {
      this.#problem = messageOf(error);
      this.#dialog.redraw();
      return;
    }
    this.#clear();
    this.#dialog.redraw();
    this.#dialog.element.close();
    this.#session.attempt(() => this.#session.begin(true, true));
  }

  #sourceMenu(): unknown {
    const [source] = this.#sources;
    if (source?.type === "workbook") {
      const sheets = source.sheets.map(({ name }, index): Choice<number> => [index, name]);
      return labelledMenu("Sheet", sheets, this.#sheet, (sheet) => this.#take(this.#sources, sheet));
    }
    if (source?.type !== "text" || !source.hasOtherReadings) return nothing;
    const menu = labelledMenu("Encoding", ENCODINGS, source.encoding, (encoding) =>
      this.takeFiles(this.#files, encoding),
    );
    const note = html`<p>This file is not in UTF-8. If any letters below look wrong, choose another encoding.</p>`;
    return source.encoding === "windows-1252" ? [menu, note] : menu;
  }

  #paste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text") ?? "";
    const files = [...(event.clipboardData?.files ?? [])];
    if (text.length <= MAX_SHOWN_CHARACTERS && (text || files.length === 0)) return;
    event.preventDefault();
    if (text) this.takeText(text);
    else void this.takeFiles(files);
  }

  #previewed({ options, body, progress }: Shown): unknown {
    const names = (this.#files.length > 0 ? this.#files : this.#sources).map(({ name }) => name);
    const cancel = () => {
      this.#clear();
      this.#redraw();
      this.#dialog.element.querySelector("button")?.focus();
    };
    const reading = html`<div class="reading">
      <progress aria-label="Reading" value=${progress || nothing}></progress><button @click=${cancel}>Cancel</button>
    </div>`;
    return html`<div class="name">${names.join(", ")}</div>
      ${progress === undefined ? nothing : reading}
      <div class="options">${this.#sourceMenu()}${keyed(this.#preview, options)}</div>
      ${keyed(this.#preview, body)}`;
  }

  render(): unknown {
    const kind = this.#kind;
    const shown = this.#preview?.show();
    const offer = (offer: Offer, index: number) =>
      html`<button class=${index === 0 ? "primary" : ""} ?disabled=${!offer.edit} @click=${() => this.#accept(offer)}>${offer.label}</button>`;
    return html`<p>${kind.type === "table" ? kind.help : HELP[kind.type]} The file is read in your browser, and not uploaded.</p>
      <div class="source">
        ${filePicker("Choose a file", (files) => this.takeFiles(files), "", kind.type === "patterns")}
        <textarea aria-label="Paste text" rows="2" wrap="off" placeholder="or drop or paste here" spellcheck="false" autofocus
          @paste=${(event: ClipboardEvent) => this.#paste(event)} @input=${({ target }: Input) => this.takeText(target.value)}></textarea>
      </div>
      ${shown ? this.#previewed(shown) : nothing}
      <div class="outcome">
        ${problemBox(this.#problem ?? shown?.problem)}
        ${shown?.offers.length ? html`<div class="files">${shown.offers.map(offer)}</div>` : nothing}
      </div>`;
  }
}
