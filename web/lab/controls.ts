/** A control for each setting, made from its declaration. */

import { least, range } from "d3-array";
import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { namesIn } from "../engine/presentation";
import type { Kind, Override, Setting } from "../generated/protocol";
import { flag, type Input, menu, typedNumber } from "./fields";
import { icon, iconButton } from "./icons";
import { isLocked } from "./parts";
import { type Problem, problemUnder } from "./problem";
import type { Session } from "./session";
import { studies } from "./studies";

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

function shownSettings(session: Session): Setting[] {
  return [...session.experiment.settings, SEED].filter(({ key }) => session.shows(key));
}

export function hasControls(session: Session): boolean {
  return session.shows("studies") || shownSettings(session).length > 0;
}

export function controls(session: Session, problem: Problem | undefined): unknown {
  if (!hasControls(session)) return nothing;
  const { settings, seed, overrides, presentation } = session.view;
  const values: Record<string, unknown> = { ...settings, seed };
  const field = (setting: Setting) => {
    const parts = html`<div class="setting" title=${setting.help}>
      ${control(session, setting, values[setting.key])}
      ${problemUnder(setting.key, problem)}
    </div>`;
    if (isLocked(presentation, setting.key)) {
      return html`<fieldset class="locked" disabled aria-label="Locked">${parts}${icon("lock")}</fieldset>`;
    }
    const override = session.overrideOf(setting.key);
    return override ? overridden(session, setting, override, parts) : parts;
  };
  const fields = () => {
    // What a teacher has asked for by name is not folded away.
    const isFolded = ({ key, primary }: Setting) => !primary && !namesIn(presentation.with).includes(key);
    const shown = shownSettings(session);
    const folded = shown.filter(isFolded);
    return html`<div class="settings">${shown.filter((setting) => !isFolded(setting)).map(field)}</div>
      ${folded.length > 0 ? html`<details><summary>More settings</summary><div class="settings">${folded.map(field)}</div></details>` : nothing}`;
  };
  // Rendering only on a change also leaves half-typed numbers alone while the run plays.
  return html`<div class="controls" role="group" aria-label="Settings" data-page="Controls">
    ${guard([session.experiment, JSON.stringify([values, overrides, presentation]), problem], fields)}
    ${session.shows("studies") ? studies(session, problem) : nothing}
  </div>`;
}

/** A setting that would replace the user's own data is disabled. The first of them offers to discard that data. */
function overridden(session: Session, { key }: Setting, override: Override, control: TemplateResult): TemplateResult {
  const { name, settings, discard } = override;
  const offersDiscard = !session.areActsLocked && key === settings.find((other) => session.shows(other));
  return html`<div class="overridden">
    <fieldset disabled aria-describedby="${key}-reason">${control}</fieldset>
    <p><span id="${key}-reason">Does not apply to ${name}.</span>
      ${offersDiscard ? html`<button @click=${() => session.edit(discard)}>Discard ${name}</button>` : nothing}</p>
  </div>`;
}

function control(session: Session, setting: Setting, value: unknown): TemplateResult {
  const { key, label, kind } = setting;
  const set = (value: unknown) => session.set(key, value);
  switch (kind.type) {
    case "flag":
      return flag(label, value === true, set);
    case "choice": {
      const chosen = session.overrideOf(key)?.settings[0] === key ? undefined : String(value);
      return html`<label for=${key}>${label}</label>${menu(label, kind.choices, chosen, set, { id: key, prompt: "Your own" })}`;
    }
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
  const factor = unit === "%" ? 100 : 1;
  const shown = String(Number((value * factor).toPrecision(12)));
  const type = ({ target }: Input) => {
    const typed = typedNumber(target.value);
    session.set(key, typeof typed === "number" ? Number((typed / factor).toPrecision(12)) : typed);
  };
  // An iPhone's keypad has no minus.
  const keypad = kind.min < 0 ? nothing : "decimal";
  const values = setting === SEED ? [] : stops(setting, kind);
  const place = least(values.keys(), (index) => Math.abs((values[index] ?? 0) - value));
  return html`<label for=${key}>${label}</label>
    <span class="number">
      <input id=${key} inputmode=${keypad} autocomplete="off" .value=${live(shown)} @change=${type}>${unit}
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
    const resize = (to: number) => set(sizes.map((size, other) => (other === index ? to : size)));
    return html`<div class="size">
      <span aria-hidden="true">${index + 1}</span>
      ${iconButton("minus", `Remove a unit from layer ${index + 1}`, () => resize(size - 1), size > 1)}
      <input inputmode="numeric" aria-label="Units in layer ${index + 1}" .value=${live(String(size))}
        @change=${({ target }: Input) => resize(Number(target.value))}>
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
