/** What a widget shows once the wasm has trapped. */

import { html, nothing, type TemplateResult } from "lit";
import { TRAPPED } from "../engine/trap";
import { download } from "../files/saving";
import { address } from "../share/addresses";
import { sceneFileText } from "../storage/records";
import type { Session } from "./session";

function lastGoodScene({ lastLink, autosave }: Session): unknown {
  const url = lastLink && address("index", lastLink);
  const text = url || (autosave.lastScene && sceneFileText(autosave.lastScene));
  if (!text) return nothing;
  const way = url
    ? html`<a href=${url} target="_blank">Open the last good scene</a>`
    : html`<button @click=${() => download("rescued.neuroid.json", text, "application/json")}>Save the last good scene</button>`;
  return html`${way}<textarea aria-label="The last good scene" readonly rows="3" .value=${text}></textarea>`;
}

export function rescue(session: Session | undefined): TemplateResult {
  return html`<div class="problem rescue"><span role="alert">${TRAPPED}</span>${session ? lastGoodScene(session) : nothing}</div>`;
}
