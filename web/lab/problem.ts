/** Errors as the user sees them. */

import { html, nothing } from "lit";

export interface Problem {
  text: string;
  /** The setting under whose control it is shown, if any. */
  key?: string;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function problemBox(text: string | undefined): unknown {
  return text ? html`<div class="problem" role="alert">${text}</div>` : nothing;
}

/** The problem, if it belongs under the control with this key. */
export function problemUnder(key: string, problem: Problem | undefined): unknown {
  return problemBox(problem?.key === key ? problem.text : undefined);
}
