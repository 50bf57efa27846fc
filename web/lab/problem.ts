/** Errors as the user sees them. */

import { html, nothing } from "lit";

export interface Problem {
  text: string;
  /** Where it is shown, if not beside the control that is in use. */
  control?: Element;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function problemBox(text: string | undefined): unknown {
  return text ? html`<div class="problem" role="alert">${text}</div>` : nothing;
}
