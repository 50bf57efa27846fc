/** Tables of text and controls, and the inspector, which is one. */

import { html, nothing, type TemplateResult } from "lit";
import { pasteBlock } from "../files/matrices/paste";
import type { Cell, Table } from "../generated/protocol";
import { checkbox, menu } from "./fields";
import type { Session } from "./session";
import { textField } from "./text-field";
import { typedNumber } from "./typed-values";

/** Enough to tell typed numbers apart, and few enough for a trained weight to fit in its field. */
const DIGITS = { typed: 12, computed: 4 };

/** A number that has a short decimal form is shown in full, since someone has probably typed it. */
function shownNumber(value: number): string {
  const full = String(Number(value.toPrecision(DIGITS.typed)));
  const isShort = Number.isInteger(value) || full.replace(/^[-0.]+|\.|e.*/g, "").length <= 6;
  return isShort ? full : String(Number(value.toPrecision(DIGITS.computed)));
}

function cell(session: Session, cell: Cell, isEditable: boolean): TemplateResult {
  if (typeof cell === "string") return html`<td>${cell}</td>`;
  if ("edit" in cell) {
    return html`<td><button title=${cell.help} ?disabled=${!isEditable} @click=${() => session.use(cell)}>${cell.label}</button></td>`;
  }
  const { label, act, item, control } = cell;
  const send = (value: unknown) => session.edit({ act, item, value });
  switch (control.type) {
    case "flag":
      return html`<td>${checkbox(label, control.value, send, !isEditable)}</td>`;
    case "choice": {
      const [chosen, choices] = control.value;
      return html`<td>${menu(label, choices, chosen, send, { isDisabled: !isEditable })}</td>`;
    }
    default: {
      const { type, value } = control;
      const field = {
        value: type === "text" ? value : shownNumber(value),
        commit: (text: string) => session.type(() => send(type === "text" ? text : typedNumber(text))),
        holdsFor: session.player.isPlaying ? `${act} ${item} ${session.attempts}` : undefined,
      };
      const tint =
        type === "weight" ? `var(--${value < 0 ? "negative" : "positive"}) ${38 * Math.tanh(Math.abs(value))}%` : "";
      return html`<td><input class=${type} aria-label=${label} autocomplete="off" ?readonly=${!isEditable}
        .style=${tint && `background:color-mix(in srgb,${tint},var(--paper))`}
        ${textField(field)}></td>`;
    }
  }
}

export function table(session: Session, { columns, rows, paste }: Table, label: string, isEditable: boolean): unknown {
  if (rows.length === 0) return nothing;
  const pasteInto = (event: ClipboardEvent) => paste && isEditable && pasteBlock(session, paste, event);
  const heading = (column: string) => (column ? html`<th scope="col">${column}</th>` : html`<td></td>`);
  return html`<div class="table" role="group" aria-label=${label} tabindex="0" @paste=${pasteInto}><table>
    ${columns.length > 0 ? html`<thead><tr>${columns.map(heading)}</tr></thead>` : nothing}
    <tbody>${rows.map((row) => html`<tr>${row.map((it) => cell(session, it, isEditable))}</tr>`)}</tbody>
  </table></div>`;
}

export function inspector(session: Session): TemplateResult {
  const { title, lines, table: terms } = session.view.display.inspection;
  const canPoint = session.view.display.panels.some(({ body }) => body.kind === "space" && body.cursor);
  return html`<section class="inspector wide" role="group" aria-label="Inspector">
    <p class="caption"><span>${title}</span><span class="legend" ?hidden=${!canPoint}>Point at any unit</span></p>
    ${lines.map((line) => html`<p>${line}</p>`)}
    ${table(session, terms, title, !session.areActsLocked)}
  </section>`;
}
