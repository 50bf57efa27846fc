/** `<neuroid-share>`: the Share button and its dialog, for links, iframes and scene files. */

import { html, nothing, render } from "lit";
import { icon, iconButton } from "./icons";
import type { Session } from "./session";

/** Some mail and chat programs break longer links. */
const LONGEST_SAFE_LINK = 2000;
const LARGEST_FILE = 64 * 2 ** 20;

/** The site and the embed page lie beside the script. */
const home = (document.currentScript instanceof HTMLScriptElement && document.currentScript.src) || document.baseURI;

function address(page: string, link: string): string {
  return home.startsWith("about:") ? link : new URL(page + link, home).href;
}

export class ShareElement extends HTMLElement {
  #session: Session | undefined;
  #texts = { link: "", iframe: "", scene: "" };
  #notice = "";

  set session(session: Session) {
    if (session === this.#session) return;
    this.#session = session;
    this.#render();
  }

  #open({ player, experiment }: Session): void {
    player.seek((clock) => clock.tick);
    const link = player.core.link({ speed: player.speed });
    const frame = Object.assign(document.createElement("iframe"), { width: "100%", height: "640" });
    frame.setAttribute("src", address("embed.html", link));
    frame.setAttribute("title", `Neuroid: ${experiment.title}`);
    frame.setAttribute("frameborder", "0");
    this.#texts = { link: address("index.html", link), iframe: frame.outerHTML, scene: "" };
    this.#render("");
    this.querySelector("dialog")?.showModal();
    void this.#copy("link");
  }

  #select(kind: string): void {
    const field = this.querySelector<HTMLTextAreaElement>(`#share-${kind}`);
    field?.focus();
    field?.select();
  }

  async #copy(kind: "link" | "iframe"): Promise<void> {
    this.#select(kind);
    try {
      await navigator.clipboard.writeText(this.#texts[kind]);
      this.#render(`Copied the ${kind}.`);
    } catch {
      this.#render(`This page may not use the clipboard. The ${kind} is selected, for you to copy.`);
    }
  }

  #save({ player, experiment }: Session): void {
    const scene = player.core.json();
    const href = URL.createObjectURL(new Blob([scene], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: `${experiment.id}.neuroid.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    // A sandboxed frame drops the download without a sign.
    if (window.parent === window) return;
    this.#texts.scene = scene;
    this.#render("If no download started, copy the scene below into a file.");
    this.#select("scene");
  }

  #load(session: Session, input: HTMLInputElement): void {
    const file = input.files?.[0];
    if (!file) return;
    const reader = new FileReader();
    const finish = (text: string) => {
      this.querySelector("dialog")?.close();
      if (text) session.host.report({ text: `${file.name} ${text}` });
    };
    reader.onerror = () => finish("could not be read.");
    reader.onload = () => {
      const text = String(reader.result);
      finish(text.trimStart().startsWith("{") ? "" : "is not a scene file, which starts with {.");
      if (text.trimStart().startsWith("{")) session.open(text);
    };
    if (file.size > LARGEST_FILE) finish("is larger than the limit of 64 MB.");
    else reader.readAsText(file);
    input.value = "";
  }

  #render(notice = this.#notice): void {
    const session = this.#session;
    if (!session) return;
    this.#notice = notice;
    const { link, scene } = this.#texts;
    const field = (kind: "link" | "iframe" | "scene", label: string) => html`<label for="share-${kind}">${label}</label>
      <textarea id="share-${kind}" readonly rows="3" .value=${this.#texts[kind]}></textarea>`;
    render(
      html`<button class="primary" aria-label="Share" @click=${() => this.#open(session)}>${icon("share")}<span>Share</span></button>
        <dialog aria-label="Share this moment">
          <div class="title">Share this moment${iconButton("close", "Close", () => this.querySelector("dialog")?.close())}</div>
          <p class="notice" role="status">${notice}</p>
          ${field("link", "Link")}
          <button @click=${() => this.#copy("link")}>Copy link</button>
          ${
            link.length > LONGEST_SAFE_LINK
              ? html`<p>This link has ${link.length} characters, and some mail and chat programs cut such links. A scene file is safer.</p>`
              : nothing
          }
          ${field("iframe", "Embed in a course page")}
          <button @click=${() => this.#copy("iframe")}>Copy iframe</button>
          <div class="files">
            <button @click=${() => this.#save(session)}>Save scene file</button>
            <button @click=${() => this.querySelector("input")?.click()}>Open scene file</button>
            <input type="file" hidden accept=".json,application/json"
              @change=${({ target }: { target: HTMLInputElement }) => this.#load(session, target)}>
          </div>
          ${scene ? field("scene", "Scene") : nothing}
        </dialog>`,
      this,
    );
  }
}
