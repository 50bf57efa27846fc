/** The teacher's words, and the choice of what a shared widget shows and locks. */

import { html, nothing, type TemplateResult } from "lit";
import { listed, type Presentation } from "../engine/presentation";
import { type Choice, checkbox, flag, type Input, menu } from "../lab/fields";
import { isLocked, isShown, isUsuallyShown, PARTS } from "../lab/parts";
import type { Session } from "../lab/session";

/** An option that is off is given as undefined, which leaves it out of the link. */
export type Change = (changes: Presentation) => void;

const CONTROLS: Choice<Presentation["controls"]>[] = [
  ["full", "Everything"],
  ["minimal", "Panels and play"],
  ["none", "Panels alone"],
];
const THEMES: Choice<Presentation["theme"]>[] = [
  ["auto", "The reader's"],
  ["light", "Light"],
  ["dark", "Dark"],
];

export function wordsForm({ heading = "", note = "" }: Presentation, change: Change): TemplateResult {
  return html`<label>Title<input maxlength="200" autocomplete="off" .value=${heading}
      @input=${({ target }: Input) => change({ heading: target.value })}></label>
    <label>Note or task<textarea maxlength="2000" rows="3" .value=${note}
      @input=${({ target }: Input) => change({ note: target.value })}></textarea></label>`;
}

export function partsForm(
  session: Session,
  draft: Presentation,
  change: Change,
  lockAllBut: (free: string) => void,
): TemplateResult {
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
      <td>${checkbox(`Show ${label}`, isStage || isShown(draft, name), show, isStage || (name === "presets" && Boolean(draft.locked)))}</td>
      <td>${canLock ? checkbox(`Lock ${label}`, isLocked(draft, name), lock, isLockedByGroup) : nothing}</td>
    </tr>`;
  };
  const members: Record<string, TemplateResult[]> = {
    companions: session.view.display.panels.map(({ id, title }, index) => row(`panel.${id}`, title, index === 0)),
    settings: [...session.experiment.settings, { key: "seed", label: "Seed" }].map(({ key, label }) => row(key, label)),
  };
  const keys = [...session.experiment.settings.map(({ key }) => key), "seed"];
  const free = keys.filter((key) => !isLocked(draft, key));
  const settings = session.experiment.settings.map(({ key, label }): Choice => [key, label]);
  const { controls = "full", theme = "auto" } = draft;
  return html`<div class="pair">
      <label>Start from${menu("Start from", CONTROLS, controls, (controls) => change({ controls, with: "", without: "" }))}</label>
      <label>Theme${menu("Theme", THEMES, theme, (theme) => change({ theme }))}</label>
    </div>
    <label>Lock all but one${menu("Lock all but one", settings, free.length === 1 ? free[0] : undefined, lockAllBut, { prompt: "Choose the free setting…" })}</label>
    ${flag("Play as soon as it is in sight", draft.autoplay, (isOn) => change({ autoplay: isOn || undefined }))}
    <table>
      <thead><tr><th scope="col">Part</th><th scope="col">Show</th><th scope="col">Lock</th></tr></thead>
      <tbody>${Object.entries(PARTS).map(([name, label]) => [row(name, label), members[name]])}</tbody>
    </table>`;
}
