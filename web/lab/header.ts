/** The heading, the presets and the buttons that concern the whole widget. */

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { ShareDialog } from "../share/share-dialog";
import { adjust } from "./adjust";
import { type Choice, chip, menu } from "./fields";
import { icon, iconButton } from "./icons";
import type { Session } from "./session";
import { undoButtons } from "./transport";

export function header(session: Session, level: number, isCompact: boolean): unknown {
  const { heading } = session.presentation;
  const [isWhole, hasShare, hasPresets] = ["header", "share", "presets"].map((part) => session.shows(part));
  const question = html`<div class=${isWhole || heading ? "question" : "spoken"} role="heading" aria-level=${level}>${heading ?? session.experiment.prose.question}</div>`;
  if (!(isWhole || hasShare || hasPresets || heading)) return question;
  const share = html`<button class="primary share" aria-label="Share" @click=${() => new ShareDialog(session)}>${icon("share")}<span>Share</span></button>`;
  return html`<div class="header">
    ${question}
    <div class="actions">
      ${hasPresets && isCompact ? presetList(session) : nothing}
      ${isWhole ? [undoButtons(session), presentButton(session)] : nothing}${hasShare ? share : nothing}
    </div>
    ${hasPresets && !isCompact ? presetChips(session) : nothing}
  </div>`;
}

export function presentButton({ host: { presenter } }: Session): TemplateResult {
  return presenter.isOn
    ? iconButton("shrink", "Leave full screen", presenter.toggle)
    : iconButton("expand", "Present in full screen", presenter.toggle);
}

/** On a phone the chips scroll sideways. `scrollIntoView` would move the page as well. */
function revealChosen(row: HTMLElement): void {
  const chip = row.querySelector("[aria-pressed=true]")?.getBoundingClientRect();
  const box = row.getBoundingClientRect();
  if (chip && (chip.left < box.left || chip.right > box.right))
    row.scrollLeft += chip.left + chip.width / 2 - (box.left + box.width / 2);
}

/** Measuring a widget that is out of sight would have it laid out. */
function revealOnceSeen(row: HTMLElement): void {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.at(-1)?.isIntersecting) return;
    observer.disconnect();
    revealChosen(row);
  });
  observer.observe(row);
}

function presetChips(session: Session): TemplateResult {
  const chips = session.experiment.presets.map(({ id, title }) =>
    chip(title, id === session.view.preset, () => session.runs.openPreset(id)),
  );
  const reveal = guard([session.experiment, session.view.preset], () => adjust(revealOnceSeen));
  return html`<div class="presets" role="group" aria-label="Presets" ${reveal}>${chips}</div>`;
}

function presetList(session: Session): TemplateResult {
  const presets = session.experiment.presets.map(({ id, title }): Choice => [id, title]);
  return menu("Preset", presets, session.view.preset ?? undefined, (id) => session.runs.openPreset(id), {
    prompt: "Presets",
  });
}
