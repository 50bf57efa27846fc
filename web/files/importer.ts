/** The one way in for picked files, dropped files and pasted text. Nothing changes until a preview is accepted. */

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { FileKind } from "../generated/protocol";
import { filePicker, type Input } from "../lab/fields";
import { messageOf, problemBox } from "../lab/problem";
import type { Session } from "../lab/session";
import { Dialog } from "./dialog";
import { PatternPreview, type Source } from "./pattern-preview";
import { readPicture } from "./picture";
import type { Offer, Preview } from "./preview";
import { TablePreview } from "./table-preview";
import { readText } from "./text";

export type Importable = Extract<FileKind, { type: "patterns" | "table" }>;

const PICTURE_SIDE = 1024;
/** A text field with more than this is slow to lay out. */
const LONGEST_SHOWN = 100_000;
const PATTERN_HELP = "Blocks of 0 and 1 or of # and ., lists of ±1, or pictures, whose dark parts are on.";

export class Importer {
  readonly title: string;
  readonly #session: Session;
  readonly #kind: Importable;
  readonly #dialog: Dialog;
  #preview: Preview | undefined;
  #source = "";
  /** From reading a file, or from the experiment's refusal. */
  #problem: string | undefined;

  constructor(host: Element, session: Session, kind: Importable) {
    this.title = kind.type === "table" ? "Use your own table" : "Use your own patterns";
    this.#session = session;
    this.#kind = kind;
    this.#dialog = new Dialog(host, this);
    this.#dialog.redraw();
  }

  async takeFiles(files: File[]): Promise<void> {
    const isPicture = (file: File) =>
      this.#kind.type === "patterns" && file.type.startsWith("image/") && !/\.p[bgp]m$/.test(file.name);
    const read = async (file: File) => ({
      name: file.name,
      content: await (isPicture(file) ? readPicture(file, PICTURE_SIDE) : readText(file)),
    });
    try {
      if (this.#kind.type === "table" && files.length > 1) throw new Error("Choose one table at a time.");
      this.#take(await Promise.all(files.map(read)));
    } catch (error) {
      this.#take([], messageOf(error));
    }
  }

  takeText(content: string): void {
    this.#take(content.trim() ? [{ name: "Pasted text", content }] : []);
  }

  #take(sources: Source[], problem?: string): void {
    const [kind, [first]] = [this.#kind, sources];
    this.#source = sources.map(({ name }) => name).join(", ");
    this.#problem = problem;
    this.#preview =
      first &&
      (kind.type === "table"
        ? new TablePreview(kind, String(first.content))
        : new PatternPreview(kind, sources, this.#session.host.theme()));
    this.#dialog.redraw();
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
    this.#preview = undefined;
    this.#dialog.redraw();
    this.#dialog.element.close();
    this.#session.attempt(() => this.#session.begin(true, true));
  }

  render(): unknown {
    const redraw = () => {
      this.#problem = undefined;
      this.#dialog.redraw();
    };
    const paste = (event: ClipboardEvent) => {
      const [text = "", files] = [event.clipboardData?.getData("text"), [...(event.clipboardData?.files ?? [])]];
      if (text.length <= LONGEST_SHOWN && (text || files.length === 0)) return;
      event.preventDefault();
      if (text) this.takeText(text);
      else void this.takeFiles(files);
    };
    const shown = this.#preview?.show(redraw);
    const offer = (offer: Offer, index: number) =>
      html`<button class=${index === 0 ? "primary" : ""} ?disabled=${!offer.edit} @click=${() => this.#accept(offer)}>${offer.label}</button>`;
    return html`<p>${this.#kind.type === "table" ? this.#kind.help : PATTERN_HELP} Nothing leaves your browser.</p>
      <div class="source">
        ${filePicker("Choose a file", (files) => this.takeFiles(files), "", this.#kind.type === "patterns")}
        <textarea aria-label="Paste text" rows="2" wrap="off" placeholder="or drop one here, or paste text" spellcheck="false" autofocus
          @paste=${paste} @input=${({ target }: Input) => this.takeText(target.value)}></textarea>
      </div>
      ${shown ? html`<div class="name">${this.#source}</div>${keyed(this.#preview, shown.body)}` : nothing}
      ${problemBox(this.#problem ?? shown?.problem)}
      ${shown ? html`<div class="files">${shown.offers.map(offer)}</div>` : nothing}`;
  }
}
