/** What the import dialog needs from each kind of preview. */

import { html, type TemplateResult } from "lit";
import type { Edit } from "../engine/edit";
import { type Choice, menu } from "../lab/fields";

/** A button that carries out the import. Without an edit, it is unavailable. */
export interface Offer {
  label: string;
  edit?: () => Edit;
}

export interface Shown {
  /** The controls for how the file is read. */
  options?: unknown;
  body: unknown;
  /** Why nothing can be imported as things stand. */
  problem?: string;
  /** The share that has been read, while reading goes on. */
  progress?: number;
  offers: Offer[];
}

/** Its maker gives it a function to call whenever it would show something else. */
export interface Preview {
  show(): Shown;
  /** Stops any reading that goes on. */
  cancel?(): void;
}

export function labelledMenu<Value>(
  label: string,
  choices: Choice<Value>[],
  chosen: NoInfer<Value> | undefined,
  choose: (value: Value) => void,
): TemplateResult {
  return html`<label>${label}${menu(label, choices, chosen, choose, { prompt: "Choose…" })}</label>`;
}
