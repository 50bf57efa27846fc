/** Form controls that show the value that they are given, also after the user's change has been refused. */

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";

/** An event of a form control, as its handler sees it. */
export type Input = { target: HTMLInputElement };
export type Choice<Value = string> = [value: Value, name: string];

interface MenuOptions {
  id?: string;
  help?: string;
  isDisabled?: boolean;
  /** Shown while none of the choices is the chosen one. */
  prompt?: string;
}

export function menu<Value>(
  label: string,
  choices: Choice<Value>[],
  chosen: NoInfer<Value> | undefined,
  choose: (value: Value) => void,
  { id, help, isDisabled, prompt }: MenuOptions = {},
): TemplateResult {
  const change = ({ target }: Input) => {
    const choice = choices.find(([value]) => String(value) === target.value);
    if (choice) choose(choice[0]);
  };
  const isOpen = prompt && !choices.some(([value]) => value === chosen);
  return html`<select id=${id ?? nothing} aria-label=${label} title=${help ?? nothing} ?disabled=${isDisabled} @change=${change}>
    ${isOpen ? html`<option disabled .selected=${live(true)}>${prompt}</option>` : nothing}
    ${choices.map(([value, name]) => html`<option value=${value} .selected=${live(value === chosen)}>${name}</option>`)}
  </select>`;
}

type Tick = (isChecked: boolean) => void;

export function checkbox(label: string, isChecked: boolean, set: Tick, isDisabled = false): TemplateResult {
  return html`<input type="checkbox" aria-label=${label} .checked=${live(isChecked)} ?disabled=${isDisabled}
    @change=${({ target }: Input) => set(target.checked)}>`;
}

/** A checkbox with its label beside it. */
export function flag(label: string, isChecked: boolean | undefined, set: Tick): TemplateResult {
  return html`<label class="flag">${checkbox(label, isChecked === true, set)}${label}</label>`;
}

/** One of a row of buttons, of which one is chosen. */
export function chip(label: string, isChosen: boolean, choose: () => void, help?: string): TemplateResult {
  return html`<button aria-pressed=${isChosen} title=${help ?? nothing} @click=${choose}>${label}</button>`;
}

export function filePicker(
  label: string,
  take: (files: File[]) => void,
  accept = "",
  multiple = false,
): TemplateResult {
  const pick = ({ target }: Input) => (target.nextElementSibling as HTMLElement).click();
  const picked = ({ target }: Input) => {
    if (target.files?.length) take([...target.files]);
    // The same file can then be picked again.
    target.value = "";
  };
  return html`<button @click=${pick}>${label}</button><input type="file" hidden accept=${accept} ?multiple=${multiple} @change=${picked}>`;
}
