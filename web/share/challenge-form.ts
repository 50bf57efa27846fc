/** Builds a challenge's conditions from menus. */

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { namesIn, type Presentation } from "../engine/presentation";
import type { Subject } from "../generated/protocol";
import { iconButton } from "../lab/icons";
import type { Session } from "../lab/session";
import { typedNumber } from "../lab/typed-number";
import { type Change, flag } from "./look-form";

type Input = { target: HTMLInputElement };
type Option = [value: string, label: string];

interface Condition {
  name: string;
  /** Of a list: an index, `count`, or nothing for every value. */
  part: string;
  test: string;
  value: string;
}

const TESTS: Option[] = [
  ["", "is"],
  ["not", "is not"],
  ["min", "is at least"],
  ["max", "is at most"],
];
const OUTCOMES = ["settled", "cycle", "diverged", "running"].map((name): Option => [name, name]);

function parsed(text: string): Condition {
  const [subject = "", ...rest] = text.split(":");
  const [name = "", part = ""] = subject.split(".");
  return { name, part, value: rest.pop() ?? "", test: rest[0] ?? "" };
}

function spelled({ name, part, test, value }: Condition): string {
  return `${name}${part && `.${part}`}:${test && `${test}:`}${value}`;
}

/** Commas and colons would be read as the syntax around them. */
const plain = (typed: string) => String(typedNumber(typed)).replace(/[,:]\s*/g, "/");

function menu(label: string, options: Option[], chosen: string, choose: (value: string) => void): TemplateResult {
  return html`<select aria-label=${label} @change=${({ target }: Input) => choose(target.value)}>
    ${options.map(([value, name]) => html`<option value=${value} .selected=${live(value === chosen)}>${name}</option>`)}
  </select>`;
}

export function challengeForm(
  session: Session,
  subjects: Subject[],
  draft: Presentation,
  change: Change,
): TemplateResult {
  const conditions = namesIn(draft.challenge).map(parsed);
  const write = (next: Condition[]) => change({ challenge: next.map(spelled).join() });
  const subject = (name: string) => subjects.find((subject) => subject.name === name);
  const setting = (name: string) =>
    session.experiment.settings.find(({ key, help }) => key === name && help === subject(name)?.help);
  const fresh = (name: string): Condition => {
    const now = subject(name)?.now ?? "";
    const value = Number.isFinite(Number(now)) ? String(Number(Number(now).toPrecision(6))) : now;
    return { name, part: "", test: "", value: name === "outcome" ? "settled" : value };
  };
  const row = (condition: Condition, index: number) => {
    const { name, part, test, value } = condition;
    const set = (changes: Partial<Condition>) => write(conditions.with(index, { ...condition, ...changes }));
    const [label, kind] = [`Condition ${index + 1}`, setting(name)?.kind];
    const choices = name === "outcome" ? OUTCOMES : kind?.type === "choice" ? kind.choices : undefined;
    const names = subjects.map(({ name }): Option => [name, setting(name)?.label ?? name]);
    const item = html`<input aria-label="${label}: which value" placeholder="each" title="Leave empty for each value, or type an index from 0, or count"
      .value=${part} @change=${({ target }: Input) => set({ part: plain(target.value).trim() })}>`;
    return html`<li>
      ${menu(`${label}: subject`, names, name, (name) => set(fresh(name)))}
      ${subject(name)?.isList ? item : nothing}
      ${menu(`${label}: test`, TESTS, test, (test) => set({ test }))}
      ${
        choices
          ? menu(`${label}: value`, choices, value, (value) => set({ value }))
          : html`<input aria-label="${label}: value" autocomplete="off" .value=${live(value)}
              @change=${({ target }: Input) => set({ value: plain(target.value) })}>`
      }
      ${iconButton("close", `Remove condition ${index + 1}`, () => write(conditions.toSpliced(index, 1)))}
      <small>${subject(name)?.help.replaceAll("`", "")}</small>
    </li>`;
  };
  return html`<p>The widget checks the goal as the student works. Put the task itself in the note.</p>
    <ul class="conditions">${conditions.map(row)}</ul>
    <button @click=${() => write([...conditions, fresh("outcome")])}>Add a condition</button>
    ${flag("Give each student a different seed", draft.personal, (personal) => change({ personal }))}`;
}
