/** The forms that ask for a sweep or a comparison, and a sweep's progress. */

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import type { Setting } from "../generated/protocol";
import type { Choice, Input } from "./fields";
import { type Problem, problemUnder } from "./problem";
import type { Session } from "./session";

/** Forms are dead in a sandboxed frame, so fields are read by name from the box around a button. */
function fieldsAround(element: Element): (name: string) => HTMLInputElement {
  const box = element.closest("details");
  return (name) => box?.querySelector(`[name=${name}]`) as HTMLInputElement;
}

function suggestedValues(setting: Setting | undefined): string {
  const kind = setting?.kind;
  if (!setting || !kind) return "";
  if (kind.type === "choice") return kind.choices.map(([id]) => id).join(", ");
  if (kind.type === "flag") return "false, true";
  if (kind.type === "sizes") return "1, 2, 4, 8, 8 8";
  if (!setting.logarithmic) return `${kind.min} to ${kind.max}, 11 values`;
  const near = [0.25, 0.5, 1, 2, 4].map((factor) => factor * (kind.default || kind.max / 40));
  const allowed = near.map((value) =>
    Math.max(kind.min, Math.min(kind.max, kind.type === "whole" ? Math.round(value) : value)),
  );
  return [...new Set(allowed)].join(", ");
}

/** From how people type values to how a plan spells them, and back. */
function spelled(typed: string): string {
  const range = /^(\S+?)\s*(?:to|\.\.)\s*([^\s,;]+)(?:\D+(\d+))?\D*$/.exec(typed.trim());
  if (range && /\d/.test(range[1] ?? "")) return `${range[1]}..${range[2]}:${range[3] ?? 11}`;
  // Beside semicolons, a comma is a decimal comma.
  return (typed.includes(";") ? typed.replaceAll(",", ".").split(";") : typed.split(","))
    .map((value) => value.trim())
    .filter(Boolean)
    .join("/");
}

const typed = (spelled: string) =>
  spelled.replace(/^(.+?)\.\.(.+):(\d+)$/, "$1 to $2, $3 values").replaceAll("/", ", ");

/** Unlike a `menu`, these only say where a field starts, and it keeps what the user then chooses. */
function options(entries: Choice[], chosen: string | undefined): TemplateResult[] {
  return entries.map(([value, label]) => html`<option value=${value} ?selected=${value === chosen}>${label}</option>`);
}

function sweepForm(session: Session, problem: Problem | undefined): TemplateResult {
  const { settings, step } = session.experiment;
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
      <input name="values${index}" aria-label="${label}: values" autocomplete="off" value=${typed(text) || suggestedValues(find(key))}>`;
  };
  const run = ({ target }: Input) => {
    const value = (name: string) => fieldsAround(target)(name).value.trim();
    const axes = [0, 1]
      .filter((index) => value(`key${index}`))
      .map((index) => `${value(`key${index}`)}:${spelled(value(`values${index}`))}`);
    const length = value("steps") || value("until") === "after" ? [`${value("until")}:${value("steps")}`] : [];
    session.set("sweep", [value("reading"), ...axes, `seeds:${value("seeds")}`, ...length].join());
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
    <input name="steps" inputmode="numeric" aria-label="Number of ${step || "step"}s" placeholder="so many ${step || "step"}s" value=${plan?.steps ?? ""}>
    <button @click=${run}>Run the sweep</button>${problemUnder("sweep", problem)}`;
}

function compareForm(session: Session, problem: Problem | undefined): TemplateResult {
  const { settings } = session.experiment;
  const [key = "seed", value = String(session.view.seed + 1)] = session.view.compare?.split(":") ?? [];
  const suggest = ({ target }: Input) => {
    const field = fieldsAround(target);
    const setting = settings.find(({ key }) => key === field("key").value);
    const now = setting ? session.view.settings[setting.key] : session.view.seed + 1;
    const other = setting?.kind.type === "choice" ? setting.kind.choices.find(([id]) => id !== now)?.[0] : undefined;
    field("value").value = String(other ?? (typeof now === "boolean" ? !now : now));
  };
  const fork = ({ target }: Input) => {
    const field = fieldsAround(target);
    session.set("compare", `${field("key").value}:${field("value").value.trim()}`);
  };
  const keys = settings.map(({ key, label, live }): Choice => [key, live ? label : `${label} (from the start)`]);
  return html`<label>A twin with another<select name="key" @change=${suggest}>${options([["seed", "Seed (from the start)"], ...keys], key)}</select></label>
    <input name="value" aria-label="The twin's value" autocomplete="off" value=${value}>
    <button @click=${fork}>Fork the run</button>
    ${session.view.compare ? html`<button @click=${() => session.set("compare", null)}>End the comparison</button>` : nothing}
    ${problemUnder("compare", problem)}`;
}

export function studies(session: Session, problem: Problem | undefined): unknown {
  const { experiment, view } = session;
  const [plan, compare] = [JSON.stringify([experiment.id, view.sweep?.plan]), `${experiment.id} ${view.compare}`];
  // Listing the readings takes each of them, so the forms wait until they are asked for.
  const open = () => {
    session.hasOpenedStudies = true;
    session.host.redraw();
  };
  // New fields are made only for a new plan, so that what was typed outlasts a refusal.
  const form = (title: string, key: string, fields: typeof sweepForm) => html`<details @toggle=${open}>
    <summary>${title}</summary>
    <div class="study">${session.hasOpenedStudies ? keyed(key, fields(session, problem)) : nothing}</div>
  </details>`;
  return guard([plan, compare, problem, session.hasOpenedStudies], () => [
    form("Sweep", plan, sweepForm),
    form("Compare", compare, compareForm),
  ]);
}

export function sweepProgress(session: Session): unknown {
  if (!session.view.sweep) return nothing;
  const { done, total, isCancelled } = session.view.sweep;
  const cancel = () => session.attempt((player) => player.change((core) => core.cancelSweep(!isCancelled)));
  return html`<div class="progress wide">
    <progress aria-label="Sweep" max=${total} value=${done}></progress><span>${done} of ${total} runs</span>
    ${done < total ? html`<button @click=${cancel}>${isCancelled ? "Go on" : "Cancel"}</button>` : nothing}
    <button @click=${() => session.set("sweep", null)}>Remove</button>
  </div>`;
}
