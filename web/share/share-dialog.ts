/** The Share dialog: what is shared, how it looks, a live preview, and the forms that it can leave in. */

import { html, nothing } from "lit";
import { flawOf } from "../engine/link";
import type { Presentation } from "../engine/presentation";
import { Dialog } from "../files/dialog";
import { readText } from "../files/text";
import type { Subject } from "../generated/protocol";
import { chip, filePicker } from "../lab/fields";
import type { LabElement } from "../lab/lab-element";
import { messageOf, problemBox } from "../lab/problem";
import type { Session } from "../lab/session";
import { Effort } from "../work/work";
import { challengeForm } from "./challenge-form";
import { FORMS, type Shared } from "./forms";
import { partsForm, wordsForm } from "./look-form";
import { Outlet } from "./outlet";

export class ShareDialog {
  readonly title = "Share";
  readonly #session: Session;
  readonly #dialog: Dialog;
  readonly #outlet: Outlet;
  readonly #preview = document.createElement("neuroid-lab") as LabElement;
  readonly #basis: string;
  #draft: Presentation;
  #isExact = true;
  #form = "Link";
  #shared: Shared | undefined;
  #problem = "";
  /** Listing them takes every reading, so that waits until it is asked for. */
  #subjects: Subject[] | undefined;

  constructor(session: Session) {
    session.player.halt();
    this.#session = session;
    this.#basis = JSON.stringify([session.view.experiment, session.presentation]);
    // A teacher may close the dialog to adjust the net. What they wrote waits with the run.
    const kept = session.autosave.work.notes.shareDraft;
    const inherited = { ...session.presentation, autoplay: undefined };
    this.#draft = { ...(kept?.basis === this.#basis ? kept.presentation : inherited), speed: session.player.speed };
    this.#dialog = new Dialog(session.host.dialogs(), this);
    this.#outlet = new Outlet(this.#dialog);
    const { element } = this.#dialog;
    element.classList.add("sharing");
    element.addEventListener("close", () => this.#preview.run?.close());
    // What is dropped or pasted on the preview is not for the widget behind it.
    for (const type of ["drop", "paste"]) element.addEventListener(type, (event) => event.stopPropagation());
    this.#preview.keepsWork = false;
    this.#preview.toggleAttribute("data-fit", true);
    this.#update(true);
    if (this.#shared?.flaw === "" && element.querySelector("[name=link]")) void this.#outlet.copy("link");
  }

  readonly #change = (changes: Presentation): void => {
    const hadChallenge = Boolean(this.#draft.challenge);
    this.#draft = { ...this.#draft, ...changes };
    this.#session.autosave.work.notes.shareDraft = { basis: this.#basis, presentation: this.#draft };
    this.#session.noteWork(Effort.Edited);
    // A challenge opens at its first step, where any other set-up is warmed up.
    this.#update("autoplay" in changes || "personal" in changes || hadChallenge !== Boolean(this.#draft.challenge));
  };

  #update(reopens: boolean): void {
    const { player, experiment } = this.#session;
    const [draft, isExact] = [this.#draft, this.#isExact];
    try {
      const link = player.core.link(draft, isExact);
      const scene = () => player.core.json(draft, isExact);
      const title = draft.heading?.trim() || `Neuroid: ${experiment.title}`;
      this.#shared = { name: experiment.id, title, link, flaw: flawOf(link), scene };
      this.#problem = "";
      const previewed = reopens ? undefined : this.#preview.session;
      if (previewed?.view.experiment === experiment.id) previewed.present(draft);
      // The preview shows any error in its own place.
      else this.#preview.open(this.#shared.flaw ? scene() : link).catch(() => {});
    } catch (error) {
      this.#shared = undefined;
      this.#problem = messageOf(error);
    }
    this.#outlet.clear();
  }

  async #load([file]: File[]): Promise<void> {
    if (!file) return;
    this.#dialog.element.close();
    try {
      const text = await readText(file);
      if (!text.trimStart().startsWith("{")) throw new Error(`${file.name} is not a scene file, which starts with {.`);
      this.#session.open(text);
    } catch (error) {
      this.#session.host.report({ text: messageOf(error) });
    }
  }

  /** The reader of a widget with locks can pass it on only as it is. */
  #editors(): unknown {
    const [session, draft] = [this.#session, this.#draft];
    const listSubjects = () => {
      this.#subjects ??= session.player.core.challengeSubjects();
      this.#dialog.redraw();
    };
    return html`<details><summary>Title and note</summary>${wordsForm(draft, this.#change)}</details>
      <details><summary>Show, hide and lock</summary>${partsForm(session, draft, this.#change)}</details>
      <details @toggle=${listSubjects}>
        <summary>Challenge</summary>${this.#subjects ? challengeForm(session, this.#subjects, draft, this.#change) : nothing}
      </details>
      ${filePicker("Open scene file", (files) => this.#load(files), ".json,application/json")}`;
  }

  render(): unknown {
    const [session, outlet] = [this.#session, this.#outlet];
    const moment = (isExact: boolean, label: string, help: string) => {
      const choose = () => {
        this.#isExact = isExact;
        this.#update(true);
      };
      return chip(label, isExact === this.#isExact, choose, help);
    };
    const form = (name: string) => {
      const choose = () => {
        this.#form = name;
        outlet.clear();
      };
      return chip(name, name === this.#form, choose);
    };
    return html`<div class="columns">
      <div class="choices">
        <div class="tools" role="group" aria-label="What to share">
          ${moment(true, "This moment", "With everything that has happened so far")}
          ${moment(false, "The set-up", "Settings and data, from the start")}
        </div>
        <div class="tools" role="group" aria-label="How to share it">${Object.keys(FORMS).map(form)}</div>
        <div class="outlet">
          ${this.#shared ? FORMS[this.#form]?.(this.#shared, outlet) : problemBox(this.#problem)}
          ${outlet.notice()}${outlet.unsaved()}
        </div>
        ${session.presentation.locked ? nothing : this.#editors()}
      </div>
      <div class="preview" role="group" aria-label="Preview"><span aria-hidden="true">Preview</span>${this.#preview}</div>
    </div>`;
  }
}
