/** Texts and files on their way out of a dialog. Where a sandbox stops them, they are shown to be copied by hand. */

import { html, nothing, type TemplateResult } from "lit";
import type { Dialog } from "../files/dialog";
import { copy, saveText } from "../files/saving";

/** Some mail and chat programs break longer links. */
const LONGEST_SAFE_LINK = 2000;

export class Outlet {
  readonly #dialog: Dialog;
  #notice = "";
  #unsaved: { name: string; text: string } | undefined;

  constructor(dialog: Dialog) {
    this.#dialog = dialog;
  }

  #field(name: string): HTMLTextAreaElement | null {
    return this.#dialog.element.querySelector(`textarea[name=${name}]`);
  }

  #tell(notice: string): void {
    this.#notice = notice;
    this.#dialog.redraw();
  }

  /** What was copied or saved is no longer what the dialog shows. */
  clear(): void {
    this.#unsaved = undefined;
    this.#tell("");
  }

  async copy(noun: string): Promise<void> {
    this.#tell(await copy(this.#field(noun), noun));
  }

  save(name: string, text: string): void {
    const reveal = () => {
      this.#unsaved = { name, text };
      this.#dialog.redraw();
      return this.#field("unsaved");
    };
    this.#tell(saveText(name, text, reveal));
  }

  saveScene(name: string, scene: string): void {
    this.save(`${name}.neuroid.json`, scene);
  }

  notice(): TemplateResult {
    return html`<p class="notice" role="status">${this.#notice}</p>`;
  }

  text(noun: string, label: string, text: string): TemplateResult {
    return html`<textarea class="code" name=${noun} aria-label=${label} readonly rows="4" .value=${text}></textarea>
      <button class="primary" @click=${() => this.copy(noun)}>Copy ${noun}</button>`;
  }

  link(url: string): TemplateResult {
    const warning = html`<p>This link has ${url.length} characters, and some mail and chat programs cut such links. A scene file is safer.</p>`;
    return html`${this.text("link", "Link", url)}${url.length > LONGEST_SAFE_LINK ? warning : nothing}`;
  }

  unsaved(): unknown {
    const file = this.#unsaved;
    return file
      ? html`<textarea class="code" name="unsaved" aria-label=${file.name} readonly rows="4" .value=${file.text}></textarea>`
      : nothing;
  }
}
