/** What a widget shows once the wasm has trapped. */

import { html, nothing, type TemplateResult } from "lit";
import { unbulk } from "../engine/edit";
import { TRAPPED } from "../engine/trap";
import { download } from "../files/saving";
import { address } from "../share/addresses";
import type { Keepsake } from "./keeper";

export function rescue(kept: Keepsake | undefined): TemplateResult {
  const offer = ({ link, scene: large }: Keepsake) => {
    const scene = large
      ? JSON.stringify(unbulk(large), (_, item) =>
          item instanceof Float64Array || item instanceof Int8Array ? [...item] : item,
        )
      : undefined;
    const url = address("index", link);
    const way = scene
      ? html`<button @click=${() => download("rescued.neuroid.json", scene, "application/json")}>Save the last good scene</button>`
      : url && html`<a href=${url} target="_blank">Open the last good scene</a>`;
    return html`${way}<textarea aria-label="The last good scene" readonly rows="3" .value=${scene ?? url ?? link}></textarea>`;
  };
  return html`<div class="problem rescue"><span role="alert">${TRAPPED}</span>${kept ? offer(kept) : nothing}</div>`;
}
