/** The teacher's words, and the choice of what a shared widget shows and locks. */

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { namesIn, type Presentation } from "../engine/presentation";
import type { Input } from "../lab/input";
import { isLocked, isShown, isUsuallyShown, PARTS } from "../lab/parts";
import type { Session } from "../lab/session";

export type Change = (changes: Presentation) => void;

export function wordsForm({ heading = "", note = "" }: Presentation, change: Change): TemplateResult {
  return html`<label>Title<input maxlength="200" autocomplete="off" .value=${heading}
      @input=${({ target }: Input) => change({ heading: target.value })}></label>
    <label>Note or task<textarea maxlength="2000" rows="3" .value=${note}
      @input=${({ target }: Input) => change({ note: target.value })}></textarea></label>`;
}

export function listed(list: string | undefined, name: string, isListed: boolean): string {
  return [...namesIn(list).filter((other) => other !== name), ...(isListed ? [name] : [])].join();
}

export function partsForm(session: Session, draft: Presentation, change: Change): TemplateResult {
  const box = (label: string, isChecked: boolean, isFixed: boolean, set: (isChecked: boolean) => void) =>
    html`<input type="checkbox" aria-label=${label} .checked=${live(isChecked)} ?disabled=${isFixed}
      @change=${({ target }: Input) => set(target.checked)}>`;
  const row = (name: string, label: string, isStage = false) => {
    const show = (wanted: boolean) => {
      const isUsual = isUsuallyShown(draft, name);
      change({
        with: listed(draft.with, name, wanted && !isUsual),
        without: listed(draft.without, name, !wanted && isUsual),
      });
    };
    const lock = (wanted: boolean) => change({ locked: listed(draft.locked, name, wanted) });
    const canLock = !(name in PARTS) || name === "tools" || name === "settings";
    const isLockedByGroup = isLocked({ locked: listed(draft.locked, name, false) }, name);
    return html`<tr class=${name in PARTS ? "" : "member"}>
      <th scope="row">${label}</th>
      <td>${box(`Show ${label}`, isStage || isShown(draft, name), isStage || (name === "presets" && Boolean(draft.locked)), show)}</td>
      <td>${canLock ? box(`Lock ${label}`, isLocked(draft, name), isLockedByGroup, lock) : nothing}</td>
    </tr>`;
  };
  const members: Record<string, TemplateResult[]> = {
    companions: session.view.display.panels.map(({ id, title }, index) => row(`panel.${id}`, title, index === 0)),
    settings: [...session.experiment.settings, { key: "seed", label: "Seed" }].map(({ key, label }) => row(key, label)),
  };
  const choice = <Key extends "controls" | "theme">(
    key: Key,
    label: string,
    names: Record<NonNullable<Presentation[Key]>, string>,
    reset = {},
  ) =>
    html`<label>${label}<select @change=${({ target }: Input) => change({ [key]: target.value, ...reset })}>
      ${Object.entries<string>(names).map(([id, name]) => html`<option value=${id} ?selected=${id === draft[key]}>${name}</option>`)}
    </select></label>`;
  return html`<div class="pair">
      ${choice("controls", "Start from", { full: "Everything", minimal: "Panels and play", none: "Panels alone" }, { with: "", without: "" })}
      ${choice("theme", "Theme", { auto: "The reader's", light: "Light", dark: "Dark" })}
    </div>
    ${flag("Play as soon as it is in sight", draft.autoplay, (autoplay) => change({ autoplay }))}
    <table>
      <thead><tr><th scope="col">Part</th><th scope="col">Show</th><th scope="col">Lock</th></tr></thead>
      <tbody>${Object.entries(PARTS).map(([name, label]) => [row(name, label), members[name]])}</tbody>
    </table>`;
}

/** An option that is off is left out, which keeps links short. */
export function flag(label: string, isOn: boolean | undefined, set: (value: true | undefined) => void): TemplateResult {
  return html`<label class="flag"><input type="checkbox" .checked=${live(isOn === true)}
    @change=${({ target }: Input) => set(target.checked || undefined)}>${label}</label>`;
}
