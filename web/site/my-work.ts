/** My work: the runs that this browser has kept, to open, name, save as a file or delete. */

import { html, nothing, render, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { download } from "../files/saving";
import type { Input } from "../lab/fields";
import { iconButton } from "../lab/icons";
import { ageOf } from "../storage/age";
import { sceneFileText } from "../storage/records";
import { deleteRun, type ListedRun, listRuns, loadRun, nameOf, nameRun } from "../storage/store";
import { storedAddress } from "./address";

const MAX_NAME_LENGTH = 100;
const BLOCKED = "This browser does not let Neuroid keep work. Share can save a run as a file.";

export class MyWork {
  readonly #dialog = document.createElement("dialog");
  #runs: ListedRun[] | undefined;
  #problem = "";
  /** The run that one more press will delete. */
  #doomed: string | undefined;

  constructor(host: Element) {
    const dialog = this.#dialog;
    dialog.className = "my-work";
    dialog.setAttribute("aria-label", "My work");
    dialog.addEventListener("close", () => dialog.remove());
    host.append(dialog);
    this.#render();
    dialog.showModal();
    void this.#change(async () => {});
  }

  /** Makes a change to the store, and lists the runs again. */
  async #change(change: () => Promise<void>): Promise<void> {
    try {
      await change();
      this.#runs = (await listRuns()).filter(({ hasWork }) => hasWork);
      this.#problem = "";
    } catch {
      this.#problem = this.#runs ? "The browser's storage refused that. It may be full." : BLOCKED;
    }
    this.#render();
  }

  async #save({ id, experiment }: ListedRun): Promise<void> {
    const run = await loadRun(id);
    // This very click may have entered a new name.
    const name = await nameOf(id);
    if (run) download(`${name ?? experiment}.neuroid.json`, sceneFileText(run), "application/json");
  }

  #row(run: ListedRun): TemplateResult {
    const { id, name, title, experiment, moment, savedAt, picture } = run;
    const label = name ?? title;
    const address = storedAddress(experiment, id);
    const rename = ({ target }: Input) => this.#change(() => nameRun(id, target.value.trim()));
    const remove = async () => {
      const isConfirmed = this.#doomed === id;
      this.#doomed = isConfirmed ? undefined : id;
      await this.#change(async () => (isConfirmed ? deleteRun(id) : undefined));
      if (isConfirmed) this.#dialog.querySelector("button")?.focus();
    };
    const close = () => this.#dialog.close();
    return html`<li>
      <a class="picture" href=${address} tabindex="-1" aria-hidden="true" @click=${close}>
        ${picture ? html`<img src=${picture} alt="">` : nothing}
      </a>
      <div class="words">
        <input aria-label="Name of ${label}" placeholder="Name it to keep it" maxlength=${MAX_NAME_LENGTH}
          autocomplete="off" .value=${name ?? ""} @change=${rename}>
        <span>${[title, moment, ageOf(savedAt)].filter(Boolean).join(" · ")}</span>
      </div>
      <div class="buttons">
        <a href=${address} aria-label="Open ${label}" @click=${close}>Open</a>
        <button aria-label="Save as a file: ${label}" @click=${() => this.#change(() => this.#save(run))}>Save as a file</button>
        <button class=${this.#doomed === id ? "doomed" : ""} @click=${remove}
          aria-label="${this.#doomed === id ? "Delete for good" : "Delete"}: ${label}">${this.#doomed === id ? "Delete for good" : "Delete"}</button>
      </div>
    </li>`;
  }

  #render(): void {
    const runs = this.#runs ?? [];
    const isEmpty = this.#runs?.length === 0;
    const rows = repeat(
      runs,
      ({ id }) => id,
      (run) => this.#row(run),
    );
    render(
      html`<header><h2>My work</h2>${iconButton("close", "Close", () => this.#dialog.close())}</header>
        <p>What you draw, import and train is kept in this browser. Runs with a name stay until you delete them.</p>
        ${this.#problem ? html`<p class="problem" role="alert">${this.#problem}</p>` : nothing}
        ${isEmpty ? html`<p class="empty">Nothing yet. Change something in any experiment, and it will be here.</p>` : nothing}
        ${runs.length > 0 ? html`<ul>${rows}</ul>` : nothing}`,
      this.#dialog,
    );
  }
}
