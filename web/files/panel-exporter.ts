/** One panel's numbers as a table, and the panel as a file: CSV, PNG, SVG or video. */

import { html, nothing } from "lit";
import { Figure } from "../draw/figure";
import { newContext } from "../draw/surface";
import { SvgPen } from "../draw/svg-pen";
import { TableReader } from "../engine/table";
import type { Panel } from "../generated/protocol";
import { messageOf, problemBox } from "../lab/problem";
import type { Session } from "../lab/session";
import { Dialog } from "./dialog";
import { LONGEST_VIDEO_MS, Recording, videoType } from "./recording";
import { copy, download, saveText } from "./saving";
import { TablePages } from "./table-pages";

const SHARPNESS = 3;
/** The most pixels that iOS allows a canvas, and the longest side that all browsers do. */
const LARGEST_PICTURE = { area: 4096 ** 2, side: 16_384 };

/** What is shown in place of the table, to be taken by hand. */
type Result = { text: string } | { canvas: HTMLCanvasElement } | { url: string; source?: HTMLCanvasElement };

export class PanelExporter {
  readonly title: string;
  readonly #session: Session;
  readonly #panel: Panel;
  readonly #options: () => unknown;
  readonly #dialog: Dialog;
  readonly #table: TableReader;
  readonly #pages: TablePages;
  #result: Result | undefined;
  #recording: Recording | undefined;
  #seconds = 0;
  #notice = "";
  #problem: string | undefined;

  /** The run pauses, so that the panel goes on showing these numbers. `options` draws further controls for the panel. */
  constructor(host: Element, session: Session, panel: Panel, options: () => unknown) {
    this.title = panel.title;
    this.#session = session;
    this.#options = options;
    // While a run plays, a companion panel may be a few steps behind it.
    session.player.halt();
    session.player.flush();
    this.#panel = session.view.display.panels.find(({ id }) => id === panel.id) ?? panel;
    this.#table = new TableReader(session.player.table(panel.id));
    this.#pages = new TablePages(this.#table);
    this.#dialog = new Dialog(host, this);
    this.#dialog.element.classList.add("panel");
    this.#dialog.element.addEventListener("close", () => {
      this.#recording?.cancel();
      this.#show(undefined);
    });
    this.#dialog.redraw();
  }

  #name(extension: string): string {
    return `${this.#session.experiment.id}-${this.#panel.id}.${extension}`;
  }

  #show(result: Result | undefined, notice = ""): void {
    if (this.#result && "url" in this.#result) URL.revokeObjectURL(this.#result.url);
    [this.#result, this.#notice, this.#problem] = [result, notice, undefined];
    this.#dialog.redraw();
  }

  #showText(text: string): HTMLTextAreaElement | null {
    this.#show({ text });
    return this.#dialog.element.querySelector("textarea");
  }

  #saveText(name: string, text: string): void {
    const notice = saveText(name, text, () => this.#showText(text));
    this.#show(notice ? this.#result : undefined, notice);
  }

  /** A picture has the canvas that it came from. */
  #saveMedia(blob: Blob, source?: HTMLCanvasElement): void {
    const [, extension = ""] = blob.type.split("/");
    const hint = `If no download started, right-click or long-press the ${source ? "picture" : "video"} to take it.`;
    const isSure = download(this.#name(extension), blob, blob.type);
    this.#show({ url: URL.createObjectURL(blob), source }, isSure ? "" : hint);
  }

  async #png(): Promise<void> {
    const figure = new Figure(this.#panel, this.#session.host.theme());
    const [width, height] = figure.size;
    const ratio = Math.min(SHARPNESS, Math.sqrt(LARGEST_PICTURE.area / width / height), LARGEST_PICTURE.side / height);
    const context = newContext(ratio * width, ratio * height);
    context.scale(ratio, ratio);
    figure.draw(context);
    const blob = await new Promise<Blob | null>((resolve) => context.canvas.toBlob(resolve));
    if (!blob) throw new Error("This browser could not make the picture.");
    context.canvas.setAttribute("role", "img");
    context.canvas.setAttribute("aria-label", this.title);
    this.#saveMedia(blob, context.canvas);
  }

  #svg(): void {
    const [figure, pen] = [new Figure(this.#panel, this.#session.host.theme()), new SvgPen()];
    figure.draw(pen);
    this.#saveText(this.#name("svg"), pen.document(this.title, ...figure.size));
  }

  async #film(): Promise<void> {
    const { element } = this.#dialog;
    this.#seconds = 0;
    this.#recording = new Recording(this.#session, (milliseconds) => {
      if (!element.isConnected) this.#recording?.cancel();
      if (Math.floor(milliseconds / 1000) === this.#seconds) return;
      this.#seconds = Math.floor(milliseconds / 1000);
      this.#dialog.redraw();
    });
    this.#show(undefined, `Recording until the run comes to rest, for ${LONGEST_VIDEO_MS / 1000} seconds at most.`);
    // The button that had the focus is replaced, now and at the end.
    const focusLast = () => element.querySelector<HTMLElement>(".files > button:last-child")?.focus();
    focusLast();
    try {
      const video = await this.#recording.done;
      if (video) this.#saveMedia(video);
      else this.#show(undefined, "The recording was cancelled.");
    } finally {
      this.#recording = undefined;
      this.#dialog.redraw();
      focusLast();
    }
  }

  #button(label: string, action: () => unknown, isPrimary = false): unknown {
    const attempt = async () => {
      try {
        await action();
      } catch (error) {
        this.#show(undefined);
        this.#problem = messageOf(error);
        this.#dialog.redraw();
      }
    };
    return html`<button class=${isPrimary ? "primary" : ""} @click=${attempt}>${label}</button>`;
  }

  #actions(): unknown {
    const recording = this.#recording;
    const { kind } = this.#panel.body;
    if (recording) {
      return html`<progress aria-label="Recording" max=${LONGEST_VIDEO_MS / 1000} value=${this.#seconds}></progress>
        ${this.#button("Stop and save", () => recording.stop(), true)}${this.#button("Cancel", () => recording.cancel())}`;
    }
    const { experiment, view, player } = this.#session;
    const canFilm = kind === "space" && experiment.step && view.display.panels[0]?.id === this.#panel.id && videoType();
    const copyCsv = async (text: string) => {
      this.#notice = await copy(this.#showText(text), "CSV");
      this.#dialog.redraw();
    };
    const csvButtons = [
      this.#button("Save CSV", () => this.#saveText(this.#name("csv"), player.csv(this.#panel.id)), true),
      this.#button("Copy CSV", () => copyCsv(player.csv(this.#panel.id))),
    ];
    return html`${this.#table.rowCount > 0 ? csvButtons : nothing}
      ${kind === "table" ? nothing : [this.#button("Save PNG", () => this.#png()), this.#button("Save SVG", () => this.#svg())]}
      ${canFilm ? this.#button("Record a video", () => this.#film()) : nothing}`;
  }

  #numbers(): unknown {
    if (this.#table.rowCount === 0) return html`<p>This panel has no numbers yet.</p>`;
    return this.#pages.render(this.title, this.#dialog.redraw);
  }

  /** A page's content security policy may forbid showing a file, but not a canvas. */
  #preview(result: Result): unknown {
    if ("canvas" in result) return result.canvas;
    if ("text" in result)
      return html`<textarea aria-label="The file's text" readonly rows="14" wrap="off" .value=${result.text}></textarea>`;
    const { url, source } = result;
    const refused = () => {
      if (this.#result !== result) return;
      if (source) this.#show({ canvas: source }, this.#notice);
      else
        this.#show(undefined, "This page cannot show the video. If no download started, record it in the playground.");
    };
    return source
      ? html`<img src=${url} alt=${this.title} @error=${refused}>`
      : html`<video src=${url} aria-label="Video: ${this.title}" controls muted playsinline @error=${refused}></video>`;
  }

  #shownResult(result: Result): unknown {
    const back = () => {
      this.#show(undefined);
      this.#dialog.element.querySelector<HTMLElement>(".sheet")?.focus();
    };
    return html`${this.#preview(result)}<button @click=${back}>Back to the numbers</button>`;
  }

  render(): unknown {
    return html`<p class="notice" role="status">${this.#notice}</p>
      ${this.#recording ? nothing : this.#result ? this.#shownResult(this.#result) : [this.#numbers(), this.#options()]}
      ${problemBox(this.#problem)}
      <div class="files">${this.#actions()}</div>`;
  }
}
