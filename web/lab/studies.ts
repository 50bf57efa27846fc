/** The forms that ask for a sweep or a comparison, and a sweep's progress. */

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import type { Setting } from "../generated/protocol";
import type { Choice, Input } from "./fields";
import { isLocked } from "./parts";
import { messageOf } from "./problem";
import type { Session } from "./session";
import { spelledValues, suggestedValues, typedValues } from "./sweep-values";
import { shownWithUnit, typedNumber, typedValue } from "./typed-values";

/** Forms are dead in a sandboxed frame, so fields are read by name from the box around a button. */
function fieldsAround(element: Element): (name: string) => HTMLInputElement {
  const box = element.closest("details");
  return (name) => box?.querySelector(`[name=${name}]`) as HTMLInputElement;
}

/** A study may vary only what the reader could set by hand. */
function freeSettings(session: Session): Setting[] {
  const isFree = ({ key }: Setting) => !isLocked(session.presentation, key) && !session.overrideOf(key);
  return session.experiment.settings.filter(isFree);
}

/** Gives undefined if the text is refused, and says why beside its field. */
function readField(session: Session, field: HTMLInputElement, read: (text: string) => string): string | undefined {
  try {
    return read(field.value);
  } catch (error) {
    session.host.report({ text: messageOf(error), control: field });
    return undefined;
  }
}

function wholeNumber(name: string, text: string): number {
  const number = typedNumber(text, true);
  if (typeof number === "number" && Number.isInteger(number)) return number;
  throw new Error(`${name} must be a whole number.`);
}

/** Unlike a `menu`, these only say where a field starts, and it keeps what the user then chooses. */
function options(entries: Choice[], chosen: string | undefined): TemplateResult[] {
  return entries.map(([value, label]) => html`<option value=${value} ?selected=${value === chosen}>${label}</option>`);
}

function sweepForm(session: Session): TemplateResult {
  const step = session.experiment.step || "step";
  const settings = freeSettings(session);
  if (settings.length === 0) return html`<p>No setting is free to be varied here.</p>`;
  const plan = session.view.sweep?.plan;
  const find = (key: string | undefined) => settings.find((setting) => setting.key === key);
  const axis = (index: number, label: string) => {
    const { key = index ? "" : settings[0]?.key, text = "" } = plan?.axes[index] ?? {};
    const suggest = ({ target }: Input) => {
      const field = fieldsAround(target);
      field(`values${index}`).value = suggestedValues(find(field(`key${index}`).value));
    };
    const keys = settings.map(({ key, label }): Choice => [key, label]);
    return html`<label>${label}<select name="key${index}" @change=${suggest}>${options(index ? [["", "Nothing else"], ...keys] : keys, key)}</select></label>
      <input name="values${index}" aria-label="${label}: values" autocomplete="off" value=${typedValues(find(key), text) || suggestedValues(find(key))}>`;
  };
  const run = ({ target }: Input) => {
    const field = fieldsAround(target);
    const parts: (string | undefined)[] = [field("reading").value];
    for (const index of [0, 1]) {
      const setting = find(field(`key${index}`).value);
      if (!setting) continue;
      const check = (value: unknown) => session.player.core.checkTyped(setting.key, value);
      const read = (text: string) => `${setting.key}:${spelledValues(setting, text, check)}`;
      parts.push(readField(session, field(`values${index}`), read));
    }
    parts.push(readField(session, field("seeds"), (text) => `seeds:${wholeNumber("The number of seeds", text)}`));
    const until = field("until").value;
    if (until === "after" || field("steps").value.trim()) {
      parts.push(
        readField(session, field("steps"), (text) => `${until}:${wholeNumber(`The number of ${step}s`, text)}`),
      );
    }
    if (!parts.includes(undefined)) session.set("sweep", parts.join());
  };
  const readings = session.player.core.sweepReadings().map((name): Choice => [name, name]);
  const lengths: Choice[] = [
    ["within", "Until it settles, or"],
    ["after", "For exactly"],
  ];
  return html`${axis(0, "Vary")}${axis(1, "and")}
    <label>Measure<select name="reading">${options(readings, plan?.reading)}</select></label>
    <label>Seeds<input name="seeds" inputmode="numeric" value=${plan?.seeds ?? 10}></label>
    <label>Run<select name="until">${options(lengths, plan?.stops === false ? "after" : "within")}</select></label>
    <input name="steps" inputmode="numeric" aria-label="Number of ${step}s" placeholder="so many ${step}s" value=${plan?.steps ?? ""}>
    <button @click=${run}>Run the sweep</button>`;
}

function compareForm(session: Session): TemplateResult {
  const settings = freeSettings(session);
  const keys = settings.map(({ key, label, live }): Choice => [key, live ? label : `${label} (from the start)`]);
  if (!isLocked(session.presentation, "seed")) keys.unshift(["seed", "Seed (from the start)"]);
  if (keys.length === 0) return html`<p>No setting is free to be varied here.</p>`;
  const find = (key: string) => settings.find((setting) => setting.key === key);
  const suggested = (key: string) => {
    const setting = find(key);
    const now = setting ? session.view.settings[key] : session.view.seed + 1;
    const other = setting?.kind.type === "choice" ? setting.kind.choices.find(([id]) => id !== now)?.[0] : undefined;
    return other ?? shownWithUnit(setting, typeof now === "boolean" ? !now : now);
  };
  const [key = keys[0]?.[0] ?? "", given] = session.view.compare?.split(":") ?? [];
  const value = given === undefined ? suggested(key) : typedValues(find(key), given);
  const suggest = ({ target }: Input) => {
    const field = fieldsAround(target);
    field("value").value = suggested(field("key").value);
  };
  const fork = ({ target }: Input) => {
    const field = fieldsAround(target);
    const key = field("key").value;
    const change = readField(session, field("value"), (text) => {
      const value = key === "seed" ? typedNumber(text, true) : typedValue(find(key), text);
      session.player.core.checkTyped(key, value);
      return `${key}:${value}`;
    });
    if (change) session.set("compare", change);
  };
  return html`<label>A twin with another<select name="key" @change=${suggest}>${options(keys, key)}</select></label>
    <input name="value" aria-label="The twin's value" autocomplete="off" value=${value}>
    <button @click=${fork}>Fork the run</button>
    ${session.view.compare ? html`<button @click=${() => session.set("compare", null)}>End the comparison</button>` : nothing}`;
}

export function studies(session: Session): unknown {
  const { experiment, view } = session;
  const free = `${experiment.id} ${freeSettings(session).map(({ key }) => key)}`;
  const plan = `${free} ${JSON.stringify(view.sweep?.plan)}`;
  const compare = `${free} ${view.compare}`;
  // Listing the readings takes each of them, so the forms wait until they are asked for.
  const open = () => {
    session.hasOpenedStudies = true;
    session.host.redraw();
  };
  // New fields are made only for a new plan, so that what was typed outlasts a refusal.
  const form = (title: string, key: string, fields: typeof sweepForm) => html`<details @toggle=${open}>
    <summary>${title}</summary>
    <div class="study">${session.hasOpenedStudies ? keyed(key, fields(session)) : nothing}</div>
  </details>`;
  return guard([plan, compare, session.hasOpenedStudies], () => [
    form("Sweep", plan, sweepForm),
    form("Compare", compare, compareForm),
  ]);
}

export function sweepProgress(session: Session): unknown {
  if (!session.view.sweep) return nothing;
  const { done, total, isCancelled } = session.view.sweep;
  const cancel = () => session.move((player) => player.change((core) => core.cancelSweep(!isCancelled)));
  return html`<div class="progress wide">
    <progress aria-label="Sweep" max=${total} value=${done}></progress><span>${done} of ${total} runs</span>
    ${done < total ? html`<button @click=${cancel}>${isCancelled ? "Go on" : "Cancel"}</button>` : nothing}
    <button @click=${() => session.set("sweep", null)}>Remove</button>
  </div>`;
}
