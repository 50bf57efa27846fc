/** `<neuroid-files>`: a button for each file that the experiment takes in or gives out, and dropping and pasting on the widget. */

import { html, render } from "lit";
import type { FileKind } from "../generated/protocol";
import { filePicker } from "../lab/fields";
import { messageOf } from "../lab/problem";
import type { Session } from "../lab/session";
import { Exporter } from "./exporter";
import { Importer } from "./importer";
import { readPicture } from "./picture";
import { readText } from "./text";

export class FilesElement extends HTMLElement {
  #session: Session | undefined;
  #experiment: string | undefined;
  #listening: AbortController | undefined;
  /** What the open dialog imports, if one does. */
  #importing: FileKind["type"] | undefined;

  set session(session: Session) {
    this.#session = session;
    if (this.#experiment !== session.view.experiment) this.querySelector("dialog")?.close();
    this.#experiment = session.view.experiment;
    const button = ({ label, kind }: { label: string; kind: FileKind }) => {
      if (kind.type === "picture") return filePicker(label, (files) => this.#take(kind, files), "image/*");
      const press = () => (kind.type === "export" ? new Exporter(this, session, kind.texts) : this.#importer(kind));
      return html`<button @click=${press}>${label}</button>`;
    };
    render(this.#files.map(button), this);
  }

  get #files() {
    const session = this.#session;
    return session?.view.display.files.filter(({ kind }) => kind.type === "export" || !session.areActsLocked) ?? [];
  }

  /** The kind that is being imported, or else the first that can be. */
  get #wanted(): FileKind | undefined {
    const kinds = this.#files.map(({ kind }) => kind).filter(({ type }) => type !== "export");
    return kinds.find(({ type }) => type === this.#importing && this.querySelector("dialog")) ?? kinds[0];
  }

  connectedCallback(): void {
    this.#listening = new AbortController();
    const [widget, options] = [this.closest<HTMLElement>(".lab"), { signal: this.#listening.signal }];
    const hasFiles = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes("Files");
    widget?.addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault(), options);
    const drop = (event: DragEvent) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      void this.#take(this.#wanted, [...(event.dataTransfer?.files ?? [])]);
    };
    widget?.addEventListener("drop", drop, options);
    const root = this.getRootNode() as ShadowRoot;
    const paste = (event: ClipboardEvent) => {
      const [kind, text] = [this.#wanted, event.clipboardData?.getData("text")];
      if (!kind || event.defaultPrevented || root.activeElement?.closest("input, textarea, .sharing")) return;
      if (text) this.#importer(kind)?.takeText(text);
      else void this.#take(kind, [...(event.clipboardData?.files ?? [])]);
    };
    widget?.addEventListener("paste", paste, options);
    // Outside text fields, Firefox sends a paste to the selection or the body, wherever the focus is.
    const isAstray = (event: Event) => root.activeElement && !event.composedPath().includes(root.host);
    document.addEventListener("paste", (event) => isAstray(event) && paste(event), options);
  }

  disconnectedCallback(): void {
    this.#listening?.abort();
  }

  #importer(kind: FileKind | undefined): Importer | undefined {
    if (!this.#session || !kind || kind.type === "picture" || kind.type === "export") return undefined;
    this.#importing = kind.type;
    return new Importer(this, this.#session, kind);
  }

  async #take(kind: FileKind | undefined, files: File[]): Promise<void> {
    const [session, [file]] = [this.#session, files];
    if (!file || !session) return;
    try {
      const json = /\.json$/i.test(file.name) ? await readText(file) : "";
      // Patterns can be JSON too, but as lists.
      if (json.trimStart().startsWith("{")) session.runs.openSceneFile(json);
      else if (kind?.type === "picture") session.edit({ act: kind.act, value: await readPicture(file, kind.side) });
      else if (kind) await this.#importer(kind)?.takeFiles(files);
      else throw new Error("This widget takes no files other than scenes.");
    } catch (error) {
      session.host.report({ text: messageOf(error) });
    }
  }
}
