/** The Share dialog: what is shared, how it looks, a live preview, and the forms that it can leave in. */

import { html, nothing } from "lit";
import type { Edit } from "../engine/edit";
import { flawOf } from "../engine/link";
import { listed, namesIn, type Presentation } from "../engine/presentation";
import { Core, experiment, Scene } from "../engine/wasm";
import { Dialog } from "../files/dialog";
import { readText } from "../files/text";
import type { Subject } from "../generated/protocol";
import { chip, filePicker } from "../lab/fields";
import type { LabElement } from "../lab/lab-element";
import { messageOf, problemBox } from "../lab/problem";
import type { Session } from "../lab/session";
import type { ShareDraft } from "../storage/records";
import { Effort } from "../storage/work";
import { address } from "./addresses";
import { caution, cautionsFor } from "./cautions";
import { challengeForm } from "./challenge-form";
import { FORMS, type Shared } from "./forms";
import { partsForm, wordsForm } from "./look-form";
import { Outlet } from "./outlet";

const STARTS_SOLVED =
  "This challenge is solved as soon as it opens. Change a condition, or close Share and undo your solution: what you wrote here is kept.";

/** A run as the teacher has left it in the preview. */
interface EditedRun {
  /** The preview's own, until the preview opens something else. From then on it is a copy. */
  core: Core;
  isCopy: boolean;
  privateContents: string[];
}

export class ShareDialog {
  readonly title = "Share";
  readonly #session: Session;
  readonly #dialog: Dialog;
  readonly #outlet: Outlet;
  readonly #preview = document.createElement("neuroid-lab") as LabElement;
  readonly #draft: ShareDraft;
  #form = "Link";
  #shared: Shared | undefined;
  #problem = "";
  /** Once the preview has been edited, its run is what is shared. */
  #edited: EditedRun | undefined;
  #startsSolved = false;
  /** Listing them takes every reading, so that waits until it is asked for. */
  #subjects: Subject[] | undefined;

  constructor(session: Session) {
    session.player.halt();
    this.#session = session;
    const basis = JSON.stringify([session.view.experiment, session.presentation]);
    // A teacher may close the dialog to adjust the net. What they wrote waits with the run.
    const kept = session.autosave.work.notes.shareDraft;
    const draft =
      kept?.basis === basis ? kept : { basis, presentation: { ...session.presentation, autoplay: undefined } };
    this.#draft = { ...draft, presentation: { ...draft.presentation, speed: session.player.speed } };
    this.#dialog = new Dialog(session.host.dialogs(), this);
    this.#outlet = new Outlet(this.#dialog);
    const { element } = this.#dialog;
    element.classList.add("sharing");
    element.addEventListener("close", () => {
      this.#forgetEdits();
      this.#preview.run?.close();
    });
    // What is dropped or pasted on the preview is not for the widget behind it.
    for (const type of ["drop", "paste"]) element.addEventListener(type, (event) => event.stopPropagation());
    this.#preview.keepsWork = false;
    this.#preview.onEdit = (edit) => this.#followPreview(edit);
    this.#preview.toggleAttribute("data-fit", true);
    this.#update(true);
    if (this.#isSafeToCopy()) void this.#outlet.copy("link");
  }

  /** A challenge that is being written here is for others to solve, where one that came with the run may be handed on. */
  get #isSettingChallenge(): boolean {
    const { challenge } = this.#draft.presentation;
    return Boolean(challenge) && challenge !== this.#session.presentation.challenge;
  }

  /** A trained net's moment is its weights, which would be the same under every seed. */
  get #forbidsMoment(): boolean {
    return this.#draft.presentation.personal === true && this.#session.player.core.learns();
  }

  get #isExact(): boolean {
    return !this.#forbidsMoment && (this.#draft.isExact ?? !this.#isSettingChallenge);
  }

  #isSafeToCopy(): boolean {
    const shared = this.#shared;
    const url = shared && !shared.flaw ? address("index", shared.link) : undefined;
    // Whether a new challenge starts solved is only known once the preview has opened.
    return (
      url !== undefined && cautionsFor(url, shared?.privateContents ?? []).length === 0 && !this.#isSettingChallenge
    );
  }

  #keepDraft(): void {
    this.#session.autosave.work.notes.shareDraft = this.#draft;
    this.#session.noteWork(Effort.Edited);
  }

  readonly #change = (changes: Presentation): void => {
    Object.assign(this.#draft.presentation, changes);
    this.#keepDraft();
    this.#update(["autoplay", "personal", "challenge"].some((key) => key in changes));
  };

  /** The seed is locked along with it, and unlocked again only if it was not locked before. */
  readonly #setPersonal = (isOn: boolean): void => {
    const draft = this.#draft;
    const { locked } = draft.presentation;
    if (isOn) draft.wasSeedLocked = namesIn(locked).includes("seed");
    this.#change({ personal: isOn || undefined, locked: listed(locked, "seed", isOn || draft.wasSeedLocked === true) });
  };

  readonly #lockAllBut = (free: string): void => {
    const { presentation } = this.#draft;
    const others = this.#session.experiment.settings.map(({ key }) => key).filter((key) => key !== free);
    this.#draft.wasSeedLocked = true;
    this.#change({
      locked: [...others, "seed", "tools"].join(),
      with: listed(presentation.with, free, true),
      without: listed(presentation.without, free, false),
    });
  };

  /** A challenge is tried out in the preview, which must not solve it for everyone. */
  #followPreview(edit: Edit | undefined): void {
    const previewed = this.#preview.session;
    if (!previewed || this.#draft.presentation.challenge) return;
    this.#forgetEdits();
    this.#edited = { core: previewed.player.core, isCopy: false, privateContents: previewed.privateContents() };
    // The set-up alone would lack a stroke.
    if (edit && "act" in edit) this.#draft.isExact = true;
    this.#update(false);
  }

  #forgetEdits(): void {
    if (this.#edited?.isCopy) this.#edited.core.free();
    this.#edited = undefined;
  }

  /** The preview is about to show less than the edited run, or to have a challenge tried out in it. */
  #copyEdits(): void {
    const edited = this.#edited;
    if (!edited || edited.isCopy) return;
    edited.core.finish();
    const core = Core.open(Scene.read(edited.core.json(null, true)), true);
    core.finish();
    this.#edited = { ...edited, core, isCopy: true };
  }

  #update(reopens: boolean): void {
    if (reopens) this.#copyEdits();
    const core = this.#edited?.core ?? this.#session.player.core;
    const presentation = { ...this.#draft.presentation };
    const isExact = this.#isExact;
    try {
      const link = core.link(presentation, isExact);
      const scene = () => core.json(presentation, isExact);
      const { id, title } = experiment(core.experiment());
      const editedContents = this.#edited?.privateContents ?? [];
      const privateContents = [...new Set([...this.#session.privateContents(), ...editedContents])];
      const heading = presentation.heading?.trim() || `Neuroid: ${title}`;
      this.#shared = { name: id, title: heading, link, flaw: flawOf(link), scene, privateContents };
      this.#problem = "";
      const previewed = reopens ? undefined : this.#preview.session;
      if (previewed?.view.experiment === id) previewed.present(presentation);
      else void this.#openPreview(this.#shared.flaw ? scene() : link);
    } catch (error) {
      this.#shared = undefined;
      this.#problem = messageOf(error);
    }
    this.#outlet.clear();
  }

  async #openPreview(source: string): Promise<void> {
    // The preview shows any error in its own place.
    await this.#preview.open(source).catch(() => {});
    this.#startsSolved =
      this.#isSettingChallenge && this.#preview.session?.player.core.challenge(null)?.solved === true;
    if (this.#dialog.element.open) this.#dialog.redraw();
  }

  async #load([file]: File[]): Promise<void> {
    if (!file) return;
    this.#dialog.element.close();
    try {
      const text = await readText(file);
      if (!text.trimStart().startsWith("{")) throw new Error(`${file.name} is not a scene file, which starts with {.`);
      this.#session.runs.openSceneFile(text);
    } catch (error) {
      this.#session.host.report({ text: messageOf(error) });
    }
  }

  /** The reader of a widget with locks can pass it on only as it is. */
  #editors(): unknown {
    const session = this.#session;
    const { presentation } = this.#draft;
    const listSubjects = () => {
      this.#subjects ??= session.player.core.challengeSubjects();
      this.#dialog.redraw();
    };
    const challenge =
      this.#subjects && challengeForm(session, this.#subjects, presentation, this.#change, this.#setPersonal);
    return html`<details><summary>Title and note</summary>${wordsForm(presentation, this.#change)}</details>
      <details><summary>Show, hide and lock</summary>${partsForm(session, presentation, this.#change, this.#lockAllBut)}</details>
      <details @toggle=${listSubjects}><summary>Challenge</summary>${challenge ?? nothing}</details>
      ${filePicker("Open scene file", (files) => this.#load(files), ".json,application/json")}`;
  }

  #momentChips(): unknown {
    const choose = (isExact: boolean) => () => {
      this.#draft.isExact = isExact;
      if (this.#isSettingChallenge) this.#keepDraft();
      this.#update(true);
    };
    const moment = this.#forbidsMoment
      ? html`<button disabled title="Every student would get your trained weights, whatever their seed">This moment</button>`
      : chip("This moment", this.#isExact, choose(true), "With everything that has happened so far");
    return [moment, chip("The set-up", !this.#isExact, choose(false), "Settings and data, from the start")];
  }

  #previewCaption(): unknown {
    const takeBack = () => {
      this.#forgetEdits();
      this.#update(true);
    };
    if (this.#draft.presentation.challenge) return "Preview. Try the challenge: what you do here is not shared.";
    if (!this.#edited) return "Preview. What you change here is shared too.";
    return html`Preview. Your changes here are shared. <button @click=${takeBack}>Take them back</button>`;
  }

  render(): unknown {
    const outlet = this.#outlet;
    const form = (name: string) => {
      const choose = () => {
        this.#form = name;
        outlet.clear();
      };
      return chip(name, name === this.#form, choose);
    };
    return html`<div class="choices-and-preview">
      <div class="choices">
        <div class="tools" role="group" aria-label="What to share">${this.#momentChips()}</div>
        <div class="tools" role="group" aria-label="How to share it">${Object.keys(FORMS).map(form)}</div>
        <div class="outlet">
          <div role="status">${this.#startsSolved ? caution(STARTS_SOLVED) : nothing}</div>
          ${this.#shared ? FORMS[this.#form]?.(this.#shared, outlet) : problemBox(this.#problem)}
          ${outlet.notice()}${outlet.unsaved()}
        </div>
        ${this.#session.presentation.locked ? nothing : this.#editors()}
      </div>
      <div class="preview" role="group" aria-label="Preview"><div class="caption">${this.#previewCaption()}</div>${this.#preview}</div>
    </div>`;
  }
}
