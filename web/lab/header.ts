/** The heading, the presets and the buttons that concern the whole widget. */

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { ShareDialog } from "../share/share-dialog";
import { icon, iconButton } from "./icons";
import type { Session } from "./session";
import { undoButtons } from "./transport";

export function header(session: Session, level: number, isCompact: boolean): unknown {
  const { heading } = session.presentation;
  const [isWhole, hasShare, hasPresets] = ["header", "share", "presets"].map((part) => session.shows(part));
  const question = html`<div class=${isWhole || heading ? "question" : "spoken"} role="heading" aria-level=${level}>${heading ?? session.experiment.prose.question}</div>`;
  if (!(isWhole || hasShare || hasPresets || heading)) return question;
  const { presenter } = session.host;
  const present = () =>
    presenter.isOn
      ? iconButton("shrink", "Leave full screen", presenter.toggle)
      : iconButton("expand", "Present in full screen", presenter.toggle);
  const share = html`<button class="primary share" aria-label="Share" @click=${() => new ShareDialog(session)}>${icon("share")}<span>Share</span></button>`;
  return html`<div class="header">
    ${question}
    <div class="actions">
      ${hasPresets && isCompact ? presetList(session) : nothing}
      ${isWhole ? [undoButtons(session), present()] : nothing}${hasShare ? share : nothing}
    </div>
    ${hasPresets && !isCompact ? presetChips(session) : nothing}
  </div>`;
}

function openPreset(session: Session, preset: string): void {
  session.open({ experiment: session.experiment.id, preset, seed: session.view.seed });
}

function presetChips(session: Session): TemplateResult {
  const chips = session.experiment.presets.map(
    ({ id, title }) =>
      html`<button aria-pressed=${id === session.view.preset} @click=${() => openPreset(session, id)}>${title}</button>`,
  );
  return html`<div class="presets" role="group" aria-label="Presets">${chips}</div>`;
}

function presetList(session: Session): TemplateResult {
  const options = session.experiment.presets.map(
    ({ id, title }) => html`<option value=${id} .selected=${live(id === session.view.preset)}>${title}</option>`,
  );
  return html`<select aria-label="Preset" @change=${({ target }: { target: HTMLSelectElement }) => openPreset(session, target.value)}>
    <option disabled .selected=${live(!session.view.preset)}>Presets</option>${options}
  </select>`;
}
