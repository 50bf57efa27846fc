/** `<neuroid-share>`: the Share button and its dialog, for links, iframes and scene files. */

import { html, nothing, render } from "lit";
import { Scene } from "../engine/wasm";
import { copy, download, readText } from "../files/text";
import { icon, iconButton } from "./icons";
import { messageOf, type Session } from "./session";

/** Some mail and chat programs break longer links. */
const LONGEST_SAFE_LINK = 2000;

/** The site and the embed page lie beside the script. */
const home = (document.currentScript instanceof HTMLScriptElement && document.currentScript.src) || document.baseURI;

function address(page: string, link: string): string {
  return home.startsWith("about:") ? link : new URL(page + link, home).href;
}

/** A link leaves out a large table, and says so when it is read. */
function flawOf(link: string): string {
  try {
    Scene.read(link).free();
    return "";
  } catch (error) {
    return messageOf(error);
  }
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
    const flaw = flawOf(link);
    this.#texts = { link: flaw ? "" : address("index.html", link), iframe: frame.outerHTML, scene: "" };
    this.#render(flaw);
    this.querySelector("dialog")?.showModal();
    if (!flaw) void this.#copy("link");
  }

  async #copy(kind: "link" | "iframe"): Promise<void> {
    this.#render(await copy(this.querySelector<HTMLTextAreaElement>(`#share-${kind}`), kind));
  }

  #save({ player, experiment }: Session): void {
    const scene = player.core.json();
    if (download(`${experiment.id}.neuroid.json`, scene, "application/json")) return;
    this.#texts.scene = scene;
    this.#render("If no download started, copy the scene below into a file.");
    const field = this.querySelector<HTMLTextAreaElement>("#share-scene");
    field?.focus();
    field?.select();
  }

  async #load(session: Session, input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    if (!file) return;
    input.value = "";
    this.querySelector("dialog")?.close();
    try {
      const text = await readText(file);
      if (!text.trimStart().startsWith("{")) throw new Error(`${file.name} is not a scene file, which starts with {.`);
      session.open(text);
    } catch (error) {
      session.host.report({ text: messageOf(error) });
    }
  }

  #render(notice = this.#notice): void {
    const session = this.#session;
    if (!session) return;
    this.#notice = notice;
    const { link, scene } = this.#texts;
    const field = (kind: "link" | "iframe" | "scene", label: string) => html`<label for="share-${kind}">${label}</label>
      <textarea id="share-${kind}" readonly rows="3" .value=${this.#texts[kind]}></textarea>`;
    const links = () => html`${field("link", "Link")}
      <button @click=${() => this.#copy("link")}>Copy link</button>
      ${
        link.length > LONGEST_SAFE_LINK
          ? html`<p>This link has ${link.length} characters, and some mail and chat programs cut such links. A scene file is safer.</p>`
          : nothing
      }
      ${field("iframe", "Embed in a course page")}
      <button @click=${() => this.#copy("iframe")}>Copy iframe</button>`;
    render(
      html`<button class="primary" aria-label="Share" @click=${() => this.#open(session)}>${icon("share")}<span>Share</span></button>
        <dialog aria-label="Share this moment">
          <div class="title">Share this moment${iconButton("close", "Close", () => this.querySelector("dialog")?.close())}</div>
          <p class="notice" role="status">${notice}</p>
          ${link ? links() : nothing}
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
