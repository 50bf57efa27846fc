/** A control for each setting, made from its declaration. */

import { least, range } from "d3-array";
import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { namesIn } from "../engine/presentation";
import type { Kind, Override, Setting } from "../generated/protocol";
import { checkbox, flag, type Input, menu } from "./fields";
import { icon, iconButton } from "./icons";
import { isLocked } from "./parts";
import type { Session } from "./session";
import { studies } from "./studies";
import { textField } from "./text-field";
import { shownValue, typedNumber, typedValue } from "./typed-values";

type Of<Type extends Kind["type"]> = Extract<Kind, { type: Type }>;

const SEED: Setting = {
  key: "seed",
  label: "Seed",
  help: "Fixes every random choice.",
  unit: "",
  kind: { type: "whole", default: 1, min: 0, max: 2 ** 32 - 1 },
  live: false,
  primary: false,
  logarithmic: false,
};

/** So many fit under the stage of a narrow frame. */
const MAX_SOLE_SETTINGS = 2;

/** Without those that stand `elsewhere`. */
function shownSettings(session: Session, elsewhere: Setting[] = []): Setting[] {
  return [...session.experiment.settings, SEED].filter(
    (setting) => session.shows(setting.key) && !elsewhere.includes(setting),
  );
}

/** The one or two settings that a teacher has left to the reader, who must see them together with what they change. */
export function soleSettings(session: Session): Setting[] {
  const isFree = (setting: Setting) => setting !== SEED && !isLocked(session.presentation, setting.key);
  const free = shownSettings(session).filter(isFree);
  return free.length <= MAX_SOLE_SETTINGS && free.every(({ kind }) => kind.type !== "sizes") ? free : [];
}

export function hasControls(session: Session, elsewhere: Setting[]): boolean {
  return session.shows("studies") || shownSettings(session, elsewhere).length > 0;
}

export function controls(session: Session, elsewhere: Setting[]): unknown {
  if (!hasControls(session, elsewhere)) return nothing;
  // What a teacher has asked for by name is not folded away.
  const isFolded = ({ key, primary }: Setting) => !primary && !namesIn(session.presentation.with).includes(key);
  const shown = shownSettings(session, elsewhere);
  const folded = shown.filter(isFolded);
  const unfolded = shown.filter((setting) => !isFolded(setting));
  return html`<div class="controls" role="group" aria-label="Settings" data-page="Controls">
    ${settingsRow(session, unfolded)}
    ${folded.length > 0 ? html`<details><summary>More settings</summary>${settingsRow(session, folded)}</details>` : nothing}
    ${session.shows("studies") ? studies(session) : nothing}
  </div>`;
}

export function settingsRow(session: Session, shown: Setting[]): unknown {
  const { settings, seed, overrides, presentation } = session.view;
  const state = JSON.stringify([shown.map(({ key }) => key), settings, seed, overrides, presentation]);
  // After a refusal, a menu or a slider must go back to its value.
  const row = () => html`<div class="settings">${shown.map((setting) => field(session, setting))}</div>`;
  return guard([session.experiment, state, session.attempts], row);
}

function field(session: Session, setting: Setting): TemplateResult {
  const { settings, seed, presentation } = session.view;
  const value = setting === SEED ? seed : settings[setting.key];
  const override = session.overrideOf(setting.key);
  const parts = override
    ? overridden(session, setting, override)
    : html`<div class="setting" title=${setting.help}>${control(session, setting, value)}</div>`;
  return isLocked(presentation, setting.key)
    ? html`<fieldset class="locked" disabled aria-label="Locked">${parts}${icon("lock")}</fieldset>`
    : parts;
}

/**
 * A setting that would replace the user's own data is disabled, and the first of them offers to discard that data.
 * It keeps its height, since the first stroke on a panel below may be what disables it.
 */
function overridden(session: Session, setting: Setting, { name, settings, discard }: Override): TemplateResult {
  const { key, label, kind, unit } = setting;
  const offersDiscard = !session.areActsLocked && key === settings.find((other) => session.shows(other));
  const discardButton = offersDiscard ? iconButton("bin", `Discard ${name}`, () => session.edit(discard)) : nothing;
  const reason = `Not for ${name}`;
  const value = session.view.settings[key];
  let parts: TemplateResult;
  if (kind.type === "choice") {
    const prompt = key === settings[0] ? name.charAt(0).toUpperCase() + name.slice(1) : reason;
    const disabled = menu(label, kind.choices, undefined, () => {}, { id: key, prompt, isDisabled: true });
    parts = html`<label for=${key}>${label}</label><div class="reason">${disabled}${discardButton}</div>`;
  } else if (kind.type === "flag") {
    const disabled = checkbox(label, value === true, () => {}, true);
    parts = html`<label class="flag">${disabled}${label}: ${reason.toLowerCase()}</label>${discardButton}`;
  } else {
    parts = html`<label for=${key}>${label}</label>
      <span class="number"><input id=${key} disabled .value=${shownValue(setting, value)}>${unit}</span>
      <div class="reason"><span>${reason}</span>${discardButton}</div>`;
  }
  return html`<div class="setting overridden" title="${label} does not apply to ${name}.">${parts}</div>`;
}

function control(session: Session, setting: Setting, value: unknown): TemplateResult {
  const { key, label, kind } = setting;
  const set = (value: unknown) => session.set(key, value);
  switch (kind.type) {
    case "flag":
      return flag(label, value === true, set);
    case "choice":
      return html`<label for=${key}>${label}</label>${menu(label, kind.choices, String(value), set, { id: key })}`;
    case "sizes":
      return sizes(session, setting, kind, value as number[]);
    default:
      return slider(session, setting, kind, Number(value));
  }
}

/** The values that a slider stops at. Any other can be typed. */
function stops({ logarithmic }: Setting, { type, min, max, default: usual }: Of<"whole" | "real">): number[] {
  const tidy = (value: number) => Number(logarithmic ? value.toPrecision(10) : value.toFixed(10));
  if (!logarithmic) {
    const step = type === "whole" ? 1 : 10 ** Math.floor(Math.log10((max - min) / 50));
    return range(min, max + step / 2, step).map(tidy);
  }
  const factors = type === "whole" ? [1, 1.2, 1.6, 2, 2.5, 3, 4, 5, 6, 8] : [1, 2, 3, 5];
  const rounded = (value: number) => (type === "whole" ? Math.round(value) : tidy(value));
  const values = range(usual > 0 && usual < 1e-4 ? -15 : -4, 10).flatMap((power) =>
    factors.map((factor) => rounded(factor * 10 ** power)),
  );
  return [...new Set([min, ...values.filter((value) => value > min && value < max), max])];
}

function slider(session: Session, setting: Setting, kind: Of<"whole" | "real">, value: number): TemplateResult {
  const { key, label, unit } = setting;
  const shown = shownValue(setting, value);
  const commit = (text: string) => session.type(() => session.set(key, typedValue(setting, text)));
  // An iPhone's keypad has no minus.
  const keypad = kind.min < 0 ? nothing : "decimal";
  const values = setting === SEED ? [] : stops(setting, kind);
  const place = least(values.keys(), (index) => Math.abs((values[index] ?? 0) - value));
  return html`<label for=${key}>${label}</label>
    <span class="number">
      <input id=${key} inputmode=${keypad} autocomplete="off" ${textField({ value: shown, commit })}>${unit}
    </span>
    ${
      place === undefined
        ? nothing
        : html`<input type="range" aria-label=${label} aria-valuetext="${shown}${unit}" max=${values.length - 1}
            .value=${live(String(place))} @change=${() => session.endDrag()}
            @input=${({ target }: Input) => session.set(key, values[target.valueAsNumber], target)}>`
    }`;
}

function sizes(session: Session, { key, label }: Setting, { max, most }: Of<"sizes">, sizes: number[]): TemplateResult {
  const set = (next: unknown[]) => session.set(key, next);
  const row = (size: number, index: number) => {
    const resize = (to: number | string) => set(sizes.map((size, other) => (other === index ? to : size)));
    const commit = (text: string) => session.type(() => resize(typedNumber(text, true)));
    return html`<div class="size">
      <span aria-hidden="true">${index + 1}</span>
      ${iconButton("minus", `Remove a unit from layer ${index + 1}`, () => resize(size - 1), size > 1)}
      <input inputmode="numeric" aria-label="Units in layer ${index + 1}" ${textField({ value: String(size), commit })}>
      ${iconButton("plus", `Add a unit to layer ${index + 1}`, () => resize(size + 1), size < max)}
      ${iconButton("close", `Remove layer ${index + 1}`, () => set(sizes.filter((_, other) => other !== index)))}
    </div>`;
  };
  return html`<fieldset>
    <legend>${label}</legend>
    ${sizes.map(row)}
    <button ?disabled=${sizes.length >= most} @click=${() => set([...sizes, sizes.at(-1) ?? 4])}>Add a layer</button>
  </fieldset>`;
}
