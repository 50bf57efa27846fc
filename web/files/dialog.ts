/** What the dialogs for importing and for exporting have in common. */

import { html, render } from "lit";
import { iconButton } from "../lab/icons";

export interface Contents {
  title: string;
  render(): unknown;
}

/** A modal dialog within `host`, which exists only while it is open, so that a large file is not kept. */
export class Dialog {
  readonly element = document.createElement("dialog");
  readonly #contents: Contents;

  constructor(host: Element, contents: Contents) {
    this.#contents = contents;
    this.element.className = "transfer";
    this.element.setAttribute("aria-label", contents.title);
    this.element.addEventListener("close", () => this.element.remove());
    // Removing alone would neither give the focus back nor tell the dialog's owner.
    const replaced = host.querySelector("dialog");
    replaced?.close();
    replaced?.remove();
    host.append(this.element);
  }

  readonly redraw = (): void => {
    const close = iconButton("close", "Close", () => this.element.close());
    render(html`<div class="title">${this.#contents.title}${close}</div>${this.#contents.render()}`, this.element);
    if (!this.element.open && this.element.isConnected) this.element.showModal();
  };
}
