/** `<neuroid-lab>`: from attributes to a session, and from the session to the frame. */

import { html, nothing, render } from "lit";
import { type Theme, themeProperties, themes } from "../draw/colours";
import type { Run } from "../engine/run";
import { ready, Scene } from "../engine/wasm";
import files from "../files/files.css";
import { isSceneAttribute, sceneAttributes } from "./attributes";
import { frame } from "./frame";
import { iconButton } from "./icons";
import { messageOf, type Presentation, type Problem, Session } from "./session";
import { styleSheet } from "./style-sheet";
import fit from "./styles/fit.css";
import inputs from "./styles/inputs.css";
import layout from "./styles/layout.css";
import panels from "./styles/panels.css";
import studies from "./styles/studies.css";
import { travel } from "./transport";

const PRESENTATION = ["controls", "speed", "autoplay", "theme"];
const WHOLE_SCENE = ["experiment", "preset", "link", "step"];

export const prefersDark = matchMedia("(prefers-color-scheme: dark)");
let sheet: CSSStyleSheet | undefined;

export class LabElement extends HTMLElement {
  /** The site's widget has the page's main heading, and plays any link that does not name a moment. */
  isPage = false;
  readonly #root = this.attachShadow({ mode: "open" });
  readonly #attributes = new MutationObserver((records) => this.#follow(records));
  readonly #visibility = new IntersectionObserver((entries) => {
    this.#isVisible = entries.at(-1)?.isIntersecting ?? false;
    this.#session?.player.setVisible(this.#isVisible);
  });
  #isVisible = false;
  #applied: Record<string, string> = {};
  #session: Session | undefined;
  #problem: Problem | undefined;
  #ready: Promise<void> | undefined;

  constructor() {
    super();
    sheet ??= styleSheet(inputs, panels, files, layout, studies, fit);
    this.#root.adoptedStyleSheets = [sheet];
    this.#root.addEventListener("keydown", (event) => this.#key(event as KeyboardEvent));
    this.#attributes.observe(this, { attributes: true });
  }

  /** Resolves when `run` reflects the attributes, or rejects with the message that the widget shows. */
  get ready(): Promise<void> {
    this.#follow(this.#attributes.takeRecords());
    return this.#ready ?? this.#update([]);
  }

  get run(): Run | undefined {
    return this.#session?.player.run;
  }

  get experimentId(): string | undefined {
    return this.#session?.player.core.experiment();
  }

  /** Unlike `run.link()`, this never waits for a replay. During one there is no link. */
  presentLink(): string | undefined {
    const player = this.#session?.player;
    return !player || player.isClosed || player.core.work(0)
      ? undefined
      : player.core.link(this.#session?.presentation);
  }

  pause(): void {
    this.#session?.player.setPlaying(false);
  }

  connectedCallback(): void {
    this.#visibility.observe(this);
    prefersDark.addEventListener("change", this.#render);
    this.#render();
    void this.ready;
  }

  disconnectedCallback(): void {
    this.#visibility.disconnect();
    prefersDark.removeEventListener("change", this.#render);
    this.#isVisible = false;
    this.#session?.player.setVisible(false);
  }

  #follow(records: MutationRecord[]): void {
    const names = records.map((record) => record.attributeName ?? "").filter(isSceneAttribute);
    if (this.#ready && names.length > 0) void this.#update(names);
  }

  #update(changed: string[]): Promise<void> {
    this.#ready = ready().then(() => {
      this.#apply(changed);
      this.#applied = sceneAttributes(this);
      this.#report(undefined);
      return this.#session?.player.caughtUp();
    });
    this.#ready.catch((error) => this.#report({ text: messageOf(error) }));
    return this.#ready;
  }

  /** A changed setting is an edit. Anything more fundamental opens the scene afresh. */
  #apply(changed: string[]): void {
    const attributes = sceneAttributes(this);
    const scene = Scene.fromAttributes(attributes);
    const [presentation, isExact]: [Presentation, boolean] = [scene.presentation(), scene.isExact()];
    const differing = Object.keys({ ...this.#applied, ...attributes }).filter(
      (key) => this.#applied[key] !== attributes[key],
    );
    // Setting the same link again opens it again, since the user may have moved on from it.
    const keys = [...differing, ...changed.filter((name) => name === "link")].filter(
      (name) => !PRESENTATION.includes(name),
    );
    let session = this.#session?.player.isClosed ? undefined : this.#session;
    if (session && keys.every((key) => key in attributes && !WHOLE_SCENE.includes(key))) {
      scene.free();
      if (keys.length > 0) session.player.edit({ set: Object.fromEntries(keys.map((key) => [key, attributes[key]])) });
      session.presentation = presentation;
      if (changed.includes("speed")) session.player.speed = presentation.speed;
      if (changed.includes("autoplay")) session.begin(presentation.autoplay ?? false, true);
      return;
    }
    if (session) session.player.change((core) => core.load(scene));
    else session = new Session(scene, this.#host());
    this.#session = session;
    session.presentation = presentation;
    session.begin(presentation.autoplay ?? (this.isPage && !isExact), isExact);
    session.player.setVisible(this.#isVisible);
  }

  #host() {
    return {
      theme: () => this.#theme,
      redraw: this.#render,
      changed: () => this.dispatchEvent(new Event("neuroid-change")),
      report: (problem: Problem | undefined) => this.#report(problem),
    };
  }

  get #theme(): Theme {
    const wanted = this.#session?.presentation.theme ?? "auto";
    return themes[wanted === "auto" ? (prefersDark.matches ? "dark" : "light") : wanted];
  }

  #report(problem: Problem | undefined): void {
    if (problem === this.#problem) return;
    this.#problem = problem;
    this.#render();
  }

  #key(event: KeyboardEvent): void {
    const isTyping = event.target instanceof Element && event.target.matches("textarea, input:not([type=range])");
    const key = event.key.toLowerCase();
    if (!this.#session || isTyping || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    travel(this.#session, key === "y" || event.shiftKey ? "redo" : "undo");
  }

  readonly #render = (): void => {
    const [session, problem] = [this.#session?.player.isClosed ? undefined : this.#session, this.#problem];
    const dismiss = session ? iconButton("close", "Dismiss", () => this.#report(undefined)) : nothing;
    render(
      html`<div class="lab" lang="en" .style=${themeProperties(this.#theme)}>
        ${problem && !problem.key ? html`<div class="problem"><span role="alert">${problem.text}</span>${dismiss}</div>` : nothing}
        ${session ? frame(session, problem, this.isPage ? 1 : 2, this.hasAttribute("data-fit")) : nothing}
      </div>`,
      this.#root,
    );
  };
}
