/** Builds a challenge's conditions from menus. */

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { namesIn, type Presentation } from "../engine/presentation";
import type { Setting, Subject } from "../generated/protocol";
import { type Choice, flag, type Input, menu } from "../lab/fields";
import { iconButton } from "../lab/icons";
import type { Session } from "../lab/session";
import { shownValue, typedValue } from "../lab/typed-values";
import type { Change } from "./look-form";

interface Condition {
  name: string;
  /** Of a list: an index, `count`, or nothing for every value. */
  part: string;
  test: string;
  value: string;
}

const TESTS: Choice[] = [
  ["", "is"],
  ["not", "is not"],
  ["min", "is at least"],
  ["max", "is at most"],
];
const OUTCOMES = ["settled", "cycle", "diverged", "running"].map((name): Choice => [name, name]);

function parsed(text: string): Condition {
  const [subject = "", ...rest] = text.split(":");
  const [name = "", part = ""] = subject.split(".");
  return { name, part, value: rest.pop() ?? "", test: rest[0] ?? "" };
}

function spelled({ name, part, test, value }: Condition): string {
  return `${name}${part && `.${part}`}:${test && `${test}:`}${value}`;
}

/** Commas and colons would be read as the syntax around them. The lab refuses what is no number, by its name. */
const plain = (typed: unknown) => String(typed).replace(/[,:]\s*/g, "/");

function conditionValue(setting: Setting | undefined, typed: string): string {
  try {
    return plain(typedValue(setting, typed));
  } catch {
    return plain(typed);
  }
}

/** To two digits, in the direction that the value itself passes the test. */
function roundedToPass(value: number, test: string): string {
  const unit = 10 ** (Math.floor(Math.log10(Math.abs(value))) - 1);
  const rounded = test === "min" ? Math.floor(value / unit) * unit : Math.ceil(value / unit) * unit;
  return String(["min", "max"].includes(test) ? Number(rounded.toPrecision(3)) : value);
}

export function challengeForm(
  session: Session,
  subjects: Subject[],
  draft: Presentation,
  change: Change,
  setPersonal: (isOn: boolean) => void,
): TemplateResult {
  const conditions = namesIn(draft.challenge).map(parsed);
  const write = (next: Condition[]) => change({ challenge: next.map(spelled).join() });
  const subject = (name: string) => subjects.find((subject) => subject.name === name);
  const setting = (name: string) =>
    session.experiment.settings.find(({ key, help }) => key === name && help === subject(name)?.help);
  const fresh = (name: string, test?: string): Condition => {
    const now = subject(name)?.now ?? "";
    // No student could hit a measured fraction exactly.
    const isMeasured = !setting(name) && Number.isFinite(Number(now)) && !Number.isInteger(Number(now));
    if (isMeasured) test ??= subject(name)?.falls ? "max" : "min";
    test ??= "";
    const value = name === "outcome" ? "settled" : isMeasured ? roundedToPass(Number(now), test) : now || "2";
    return { name, part: "", test, value };
  };
  const verdicts = [...session.verdicts]
    .map((seen) => seen.split(":"))
    .flatMap(([id, name = ""]): Choice[] => (id === session.experiment.id ? [[name.replaceAll(" ", "-"), name]] : []));
  const row = (condition: Condition, index: number) => {
    const { name, part, test, value } = condition;
    const set = (changes: Partial<Condition>) =>
      write(conditions.map((it) => (it === condition ? { ...it, ...changes } : it)));
    const [label, kind] = [`Condition ${index + 1}`, setting(name)?.kind];
    const words =
      name === "outcome"
        ? OUTCOMES
        : name === "verdict"
          ? verdicts
          : kind?.type === "choice"
            ? kind.choices
            : undefined;
    const choices = !words || words.some(([id]) => id === value) ? words : [...words, [value, value] satisfies Choice];
    const retest = (next: string) =>
      set({ test: next, value: value === fresh(name, test).value ? fresh(name, next).value : value });
    const shown = Number.isFinite(Number(value)) ? shownValue(setting(name), Number(value)) : value;
    const names = subjects.map(({ name }): Choice => [name, setting(name)?.label ?? name]);
    const item = html`<input aria-label="${label}: which value" placeholder="each" title="Leave empty for each value, or type an index from 0, or count"
      .value=${part} @change=${({ target }: Input) => set({ part: plain(target.value).trim() })}>`;
    return html`<li>
      ${menu(`${label}: subject`, names, name, (name) => set(fresh(name)))}
      ${subject(name)?.isList ? item : nothing}
      ${menu(`${label}: test`, TESTS, test, retest)}
      ${
        choices
          ? menu(`${label}: value`, choices, value, (value) => set({ value }))
          : html`<input aria-label="${label}: value" autocomplete="off" .value=${live(shown)}
              @change=${({ target }: Input) => set({ value: conditionValue(setting(name), target.value) })}>${setting(name)?.unit}`
      }
      ${iconButton("close", `Remove condition ${index + 1}`, () => write(conditions.filter((it) => it !== condition)))}
      <small>${subject(name)?.help.replaceAll("`", "")}${name === "verdict" ? " The menu has those that you have seen." : ""}</small>
    </li>`;
  };
  const words = html`<label>The goal in your words<input maxlength="200" autocomplete="off" placeholder="Shown in place of the conditions"
      .value=${draft.objective ?? ""} @input=${({ target }: Input) => change({ objective: target.value })}></label>
    ${flag("Let the status line give hints", draft.hints, (isOn) => change({ hints: isOn || undefined }))}`;
  return html`<p>The widget checks the goal as the student works. Put the task itself in the note.</p>
    <ul class="conditions">${conditions.map(row)}</ul>
    <button @click=${() => write([...conditions, fresh("outcome")])}>Add a condition</button>
    ${conditions.length > 0 ? words : nothing}
    ${flag("Give each student a different seed", draft.personal, setPersonal)}`;
}
