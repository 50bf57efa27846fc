/** `<neuroid-lab>`: from attributes and commands to a session, and from the session to the frame. */

import { html, nothing, render } from "lit";
import { type Theme, themeProperties, themes } from "../draw/colours";
import { isSame } from "../draw/sameness";
import type { SpaceElement } from "../draw/space-element";
import { bulk, type Edit, type Values } from "../engine/edit";
import { PRESENTATION_KEYS, type Presentation } from "../engine/presentation";
import { plainStatus, type Run } from "../engine/run";
import { hasTrapped, traps } from "../engine/trap";
import { ready, Scene } from "../engine/wasm";
import { saveOnLeaving } from "../storage/leaving";
import { followNewerWork } from "../storage/resume";
import { Effort, type Work } from "../storage/work";
import { attributesAsSource, isSceneAttribute, sceneAttributes } from "./attributes";
import { Herald } from "./events";
import { frame, restage, type Shape, shapeOf } from "./frame";
import { iconButton } from "./icons";
import { Presenter, TEXT_FIELDS } from "./presenter";
import { messageOf, type Problem } from "./problem";
import { ProblemBubble } from "./problem-bubble";
import { rescue } from "./rescue";
import { type Navigation, openAuthorsScene } from "./run-switcher";
import { type Host, Session } from "./session";
import { labSheet } from "./styles";
import { enterTypedText, isBeingTypedIn, isSettled } from "./text-field";
import { thumbnail } from "./thumbnail";
import { travel } from "./transport";

const WHOLE_SCENE = ["experiment", "preset", "link", "step"];

/** @internal The ways in which the site can open a run. */
export interface Opener {
  link(link: string): Promise<void>;
  stored(scene: Scene, work: Work): void;
}

export const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** A host sees only the widget as the target, and would take typing in it for its own shortcuts. */
function keepFromHost(event: Event): void {
  const takesKeys = (event.target as Element).matches("input, select, textarea, dialog, dialog *");
  if (takesKeys || event.defaultPrevented) event.stopPropagation();
}

export class LabElement extends HTMLElement {
  /** @internal Only the site's widget has it. */
  navigation: Navigation | undefined;
  /** @internal */
  keepsWork = true;
  /** @internal Hears of the reader's edits. */
  onEdit: ((edit: Edit | undefined) => void) | undefined;
  /** @internal */
  headingLevel = 2;
  readonly #root = this.attachShadow({ mode: "open" });
  readonly #bubble = new ProblemBubble(this.#root);
  readonly #herald = new Herald(this);
  readonly #presenter = new Presenter(
    this,
    () => this.session,
    () => this.#render(),
  );
  readonly #attributes = new MutationObserver((records) => this.#follow(records));
  readonly #visibility = new IntersectionObserver((entries) => {
    this.#isVisible = entries.at(-1)?.isIntersecting ?? false;
    this.#session?.player.setVisible(this.#isVisible);
  });
  readonly #resizes = new ResizeObserver(([entry]) => {
    if (!entry) return;
    const was = this.#shape;
    this.#shape = shapeOf(entry.contentRect);
    if (!isSame(was, this.#shape)) this.#session?.player.refresh();
  });
  #listening: AbortController | undefined;
  #shape: Shape = { isNarrow: false, hasTaskAside: true };
  #isPrinting = false;
  #isVisible: boolean | undefined;
  #applied: Record<string, string> = {};
  /** The options of what `open` was given, which stands in for the attributes' scene until they name another. */
  #opened: Presentation | undefined;
  #session: Session | undefined;
  #problem: Problem | undefined;
  #ready: Promise<void> | undefined;

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [labSheet()];
    this.#root.addEventListener("keydown", (event) => this.#key(event as KeyboardEvent));
    for (const type of ["keydown", "keypress", "keyup"]) this.#root.addEventListener(type, keepFromHost);
    this.addEventListener("neuroid-pause", () => this.session?.autosave.saveSoon());
    this.#attributes.observe(this, { attributes: true });
  }

  /** Resolves when `run` reflects the attributes, or rejects with the message that the widget shows. */
  get ready(): Promise<void> {
    this.#follow(this.#attributes.takeRecords());
    return this.#ready ?? this.#update(() => this.#apply([]));
  }

  get run(): Run | undefined {
    return this.#session?.player.run;
  }

  /** @internal */
  get session(): Session | undefined {
    return this.#session?.player.isClosed ? undefined : this.#session;
  }

  play(): Promise<void> {
    return this.#command(({ player }) => player.play());
  }

  pause(): Promise<void> {
    return this.#command(({ player }) => player.setPlaying(false));
  }

  /** Like `run.set`, once the widget is ready. */
  set(key: string | Values, value?: unknown): Promise<void> {
    return this.#command(({ player }) => player.run.set(key, value));
  }

  /** Shows a link or a scene in place of the run, which undo brings back. */
  open(source: string | Values): Promise<void> {
    this.#follow(this.#attributes.takeRecords());
    return this.#update(() => {
      const opening = this.#open(source);
      // On the site, the history entry must follow.
      if (this.navigation) this.session?.noteWork(Effort.Played);
      return opening;
    });
  }

  /** @internal The widget is not ready until the task is done. */
  openBy(task: (opener: Opener) => Promise<void>): Promise<void> {
    return this.#update(() =>
      task({
        link: (link) => this.#open(link),
        stored: (scene, work) => this.#show(scene, work).begin(false, true),
      }),
    );
  }

  connectedCallback(): void {
    this.#visibility.observe(this);
    this.#listening = new AbortController();
    const options = { signal: this.#listening.signal };
    prefersDark.addEventListener("change", this.#render, options);
    traps.addEventListener("trap", this.#render, options);
    addEventListener("beforeprint", () => this.#setPrinting(true), options);
    addEventListener("afterprint", () => this.#setPrinting(false), options);
    // JupyterLab takes keys for its own shortcuts before they reach the widget, unless it finds this.
    this.setAttribute("data-lm-suppress-shortcuts", "true");
    saveOnLeaving(() => this.session, options.signal);
    addEventListener("pageshow", (event) => this.#returnFromCache(event), options);
    this.#render();
    for (const box of this.#root.children) this.#resizes.observe(box);
    void this.ready;
  }

  disconnectedCallback(): void {
    this.#visibility.disconnect();
    this.#resizes.disconnect();
    this.#listening?.abort();
    this.#presenter.leave();
    this.#bubble.hide();
    this.session?.autosave.saveNow();
    this.#isVisible = false;
    this.#session?.player.setVisible(false);
  }

  async #command(command: (session: Session) => void): Promise<void> {
    // A run outlasts a bad attribute, and one that is still replaying can be paused.
    if (!this.session) await this.ready;
    else await ready().then(() => this.#follow(this.#attributes.takeRecords()));
    const { session } = this;
    if (!session) throw new Error("This run is closed.");
    command(session);
    session.player.flush();
  }

  #follow(records: MutationRecord[]): void {
    const names = records.map((record) => record.attributeName ?? "").filter(isSceneAttribute);
    if (this.#ready && names.length > 0) void this.#update(() => this.#apply(names));
  }

  #update(change: () => Promise<void> | undefined): Promise<void> {
    this.#ready = ready().then(async () => {
      const opening = change();
      this.#applied = sceneAttributes(this);
      this.#report(undefined);
      await opening;
      await this.#session?.player.caughtUp();
      if (!this.session) return;
      this.#herald.tell("ready", plainStatus(this.session.view.status));
    });
    this.#ready.catch((error) => this.#report({ text: messageOf(error) }));
    return this.#ready;
  }

  get #presentationAttributes(): Values {
    return Object.fromEntries(Object.entries(sceneAttributes(this)).filter(([key]) => PRESENTATION_KEYS.includes(key)));
  }

  /** A changed setting is an edit. Anything more fundamental opens the scene afresh. */
  #apply(changed: string[]): Promise<void> | undefined {
    const [attributes, { session }] = [sceneAttributes(this), this];
    const differing = Object.keys({ ...this.#applied, ...attributes }).filter(
      (key) => this.#applied[key] !== attributes[key],
    );
    // Setting the same link again opens it again, since the user may have moved on from it.
    const keys = [...differing, ...changed.filter((name) => name === "link")].filter(
      (name) => !PRESENTATION_KEYS.includes(name),
    );
    if (!session || !keys.every((key) => key in attributes && !WHOLE_SCENE.includes(key))) {
      const opening = this.#load(Scene.fromAttributes(attributes), attributesAsSource(this));
      this.#opened = undefined;
      return opening;
    }
    if (differing.some((key) => PRESENTATION_KEYS.includes(key))) {
      const scene = this.#opened ? undefined : Scene.fromAttributes(attributes);
      session.present(scene?.presentation() ?? { ...this.#opened, ...this.#presentationAttributes });
      scene?.free();
    }
    if (keys.length > 0) session.player.run.set(Object.fromEntries(keys.map((key) => [key, attributes[key]])));
    if (changed.includes("speed")) session.player.speed = session.presentation.speed;
    if (changed.includes("autoplay")) session.begin(session.presentation.autoplay ?? false, true);
    return undefined;
  }

  #open(source: string | Values): Promise<void> {
    const scene = Scene.read(bulk(source));
    const own = scene.presentation();
    scene.present(this.#presentationAttributes);
    const opening = this.#load(scene, typeof source === "string" ? source : undefined);
    this.#opened = own;
    return opening;
  }

  #load(scene: Scene, source: string | undefined): Promise<void> {
    return openAuthorsScene(scene, source, this.session, (scene, work) => this.#show(scene, work));
  }

  #show(scene: Scene, work: Work): Session {
    let { session } = this;
    if (session) {
      session.runs.replace(scene, work);
    } else {
      session = new Session(scene, this.#host());
      this.#session = session;
      session.runs.follow(work);
    }
    session.player.setVisible(this.#isVisible);
    return session;
  }

  #host(): Host {
    return {
      presenter: this.#presenter,
      navigation: this.navigation,
      keepsWork: this.keepsWork,
      theme: () => this.#theme,
      redraw: (isBrief) => (isBrief ? this.#restage() : this.#render()),
      dialogs: () => this.#root.querySelector(".dialogs") ?? this,
      fieldBeingTypedIn: () =>
        isBeingTypedIn(this.#root.activeElement) ? (this.#root.activeElement as HTMLElement) : undefined,
      finishInput: () => this.#finishInput(),
      thumbnail: () => thumbnail(this.#root, this.#theme),
      changed: () => this.#herald.noteChange(),
      edited: (edit) => this.onEdit?.(edit),
      report: (problem) => this.#report(problem),
    };
  }

  #finishInput(): void {
    enterTypedText(this.#root.activeElement);
    for (const space of this.#root.querySelectorAll<SpaceElement>("neuroid-space")) space.cancelGesture();
  }

  /** Back can bring a page out of the browser's cache as it was left, though the reader has worked on since. */
  #returnFromCache({ persisted }: PageTransitionEvent): void {
    if (persisted && this.session) void followNewerWork(this.session.runs);
  }

  #setPrinting(isPrinting: boolean): void {
    this.#isPrinting = isPrinting;
    if (isPrinting) this.session?.player.finishPictures();
    this.#render();
  }

  get #theme(): Theme {
    if (this.#isPrinting) return themes.light;
    const wanted = this.#session?.presentation.theme ?? "auto";
    return themes[wanted === "auto" ? (prefersDark.matches ? "dark" : "light") : wanted];
  }

  /** An error that a control has caused is shown beside it, and any other at the top. */
  #report(problem: Problem | undefined): void {
    const control = problem && (problem.control ?? this.#bubble.cause);
    const atTop = control ? undefined : problem;
    if (problem && control) this.#bubble.show(problem.text, control);
    else this.#bubble.hide();
    if (atTop !== this.#problem) {
      this.#problem = atTop;
      this.#render();
    }
    if (problem) this.#herald.tell("error", { message: problem.text });
  }

  #key(event: KeyboardEvent): void {
    const { session } = this;
    const target = event.target as Element;
    if (!session || target.closest("dialog")) return;
    this.#presenter.key(event);
    const hasOwnUndo = target.matches(TEXT_FIELDS) && !isSettled(target);
    const key = event.key.toLowerCase();
    if (hasOwnUndo || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    session.finishInput();
    travel(session, key === "y" || event.shiftKey ? "redo" : "undo");
  }

  #restage(): void {
    const { session } = this;
    if (!session) return;
    restage(session, this.#root);
    this.#herald.follow(session);
  }

  readonly #render = (): void => {
    const [session, problem] = hasTrapped ? [] : [this.session, this.#problem];
    const { isOn, scale } = this.#presenter;
    const fits = isOn || this.hasAttribute("data-fit");
    const layout = {
      isPage: this.navigation !== undefined,
      headingLevel: this.headingLevel,
      fits,
      hasTaskAside: fits && this.#shape.hasTaskAside,
      isNarrow: fits && this.#shape.isNarrow,
    };
    const dismiss = session ? iconButton("close", "Dismiss", () => this.#report(undefined)) : nothing;
    render(
      html`<div class="lab ${layout.fits ? "fit" : ""} ${isOn ? "presenting" : ""} ${layout.isPage ? "page" : ""}" lang="en" tabindex=${isOn ? -1 : nothing}
          .style=${`${themeProperties(this.#theme)};--scale:${scale}`}>
        ${hasTrapped ? rescue(this.#session) : nothing}
        ${problem ? html`<div class="problem"><span role="alert">${problem.text}</span>${dismiss}</div>` : nothing}
        ${session ? frame(session, layout) : nothing}
        ${session || problem || hasTrapped || this.#session ? nothing : html`<p class="loading">Loading Neuroid…</p>`}
        ${this.#bubble.element}
        <div class="dialogs"></div>
      </div>`,
      this.#root,
    );
    if (session) this.#herald.follow(session);
  };
}
