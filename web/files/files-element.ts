/** `<neuroid-files>`: a button for each file that the experiment takes in or gives out, and dropping on the widget. */

import { html, render } from "lit";
import type { FileKind } from "../generated/protocol";
import { messageOf, type Session } from "../lab/session";
import { readPicture } from "./picture";

export class FilesElement extends HTMLElement {
  #session: Session | undefined;
  #listening: AbortController | undefined;

  set session(session: Session) {
    this.#session = session;
    const button = ({ label, kind }: { label: string; kind: FileKind }) => {
      const take = ({ target }: { target: HTMLInputElement }) => {
        void this.#take(kind, target.files?.[0]);
        target.value = "";
      };
      const pick = ({ target }: { target: Element }) => (target.nextElementSibling as HTMLElement).click();
      return html`<button @click=${pick}>${label}</button><input type="file" accept="image/*" hidden @change=${take}>`;
    };
    render(session.view.display.files.map(button), this);
  }

  connectedCallback(): void {
    this.#listening = new AbortController();
    const options = { signal: this.#listening.signal };
    const wanted = ({ dataTransfer }: DragEvent) =>
      dataTransfer?.types.includes("Files") ? this.#session?.view.display.files[0]?.kind : undefined;
    const widget = this.closest<HTMLElement>(".lab");
    widget?.addEventListener("dragover", (event) => wanted(event) && event.preventDefault(), options);
    const drop = (event: DragEvent) => {
      const kind = wanted(event);
      if (!kind) return;
      event.preventDefault();
      void this.#take(kind, event.dataTransfer?.files[0]);
    };
    widget?.addEventListener("drop", drop, options);
  }

  disconnectedCallback(): void {
    this.#listening?.abort();
  }

  async #take(kind: FileKind, file: File | undefined): Promise<void> {
    const session = this.#session;
    if (!file || !session) return;
    try {
      session.edit({ act: kind.act, value: await readPicture(file, kind.side) });
    } catch (error) {
      session.host.report({ text: messageOf(error) });
    }
  }
}
