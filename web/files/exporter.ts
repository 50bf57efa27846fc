/** Shows an experiment's results as text, to copy or to save. */

import { html, nothing } from "lit";
import type { FileKind } from "../generated/protocol";
import { chip } from "../lab/fields";
import type { Session } from "../lab/session";
import { Dialog } from "./dialog";
import { copy, saveText } from "./saving";

type Texts = Extract<FileKind, { type: "export" }>["texts"];

/** A text field with more than this is slow to lay out, so the rest is only shown when it is needed. */
const LONGEST_SHOWN = 50_000;

export class Exporter {
  readonly title = "Export";
  readonly #session: Session;
  readonly #texts: Texts;
  readonly #dialog: Dialog;
  #chosen = 0;
  #text = "";
  #showsAll = false;
  #notice = "";

  constructor(host: Element, session: Session, texts: Texts) {
    this.#session = session;
    this.#texts = texts;
    this.#dialog = new Dialog(host, this);
    session.player.halt();
    this.#choose(0);
  }

  #choose(index: number): void {
    this.#chosen = index;
    this.#text = String(this.#session.player.core.read(this.#texts[index]?.[0]));
    this.#showsAll = this.#text.length <= LONGEST_SHOWN;
    this.#tell(this.#showsAll ? "" : "Only the beginning is shown. Saving and copying take all of it.");
  }

  #tell(notice: string): void {
    this.#notice = notice;
    this.#dialog.redraw();
  }

  #wholeField(): HTMLTextAreaElement | null {
    this.#showsAll = true;
    this.#dialog.redraw();
    return this.#dialog.element.querySelector("textarea");
  }

  #save(): void {
    const [reading, , extension] = this.#texts[this.#chosen] ?? [];
    this.#tell(
      saveText(`${this.#session.experiment.id}-${reading}.${extension}`, this.#text, () => this.#wholeField()),
    );
  }

  render(): unknown {
    const tab = ([, label]: Texts[number], index: number) =>
      chip(label, index === this.#chosen, () => this.#choose(index));
    return html`${this.#texts.length > 1 ? html`<div class="tools" role="group" aria-label="What to export">${this.#texts.map(tab)}</div>` : nothing}
      <p class="notice" role="status">${this.#notice}</p>
      <textarea aria-label=${this.#texts[this.#chosen]?.[1] ?? ""} readonly rows="12" wrap="off"
        .value=${this.#showsAll ? this.#text : this.#text.slice(0, LONGEST_SHOWN)}></textarea>
      <div class="files">
        <button class="primary" @click=${() => this.#save()}>Save file</button>
        <button @click=${async () => this.#tell(await copy(this.#wholeField(), "text"))}>Copy</button>
      </div>`;
  }
}
