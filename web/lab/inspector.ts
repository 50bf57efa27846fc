/** One unit's last update. */

import { html, nothing, type TemplateResult } from "lit";
import { Directive, directive, type ElementPart } from "lit/directive.js";
import type { Cell } from "../generated/protocol";
import type { Session } from "./session";

/** Keeps an input at a changing value, except while someone is typing in it. */
const follow = directive(
  class extends Directive {
    render(_value: string): unknown {
      return nothing;
    }

    override update({ element }: ElementPart, [value]: [string]): unknown {
      if (!element.matches(":focus")) Object.assign(element, { value });
      return nothing;
    }
  },
);

export function inspector(session: Session): TemplateResult {
  const { title, columns, rows, lines } = session.view.display.inspection;
  const cell = (cell: Cell) => {
    if (typeof cell === "string") return html`<td>${cell}</td>`;
    const { label, value, act, item } = cell;
    const change = ({ target }: { target: HTMLInputElement }) =>
      session.edit({ act, item, value: target.valueAsNumber });
    return html`<td><input type="number" step="any" aria-label=${label} ${follow(value.toFixed(3))} @change=${change}></td>`;
  };
  const heading = (column: string) => (column ? html`<th scope="col">${column}</th>` : html`<td></td>`);
  return html`<section class="inspector wide" aria-label="Inspector">
    <p class="caption"><span>${title}</span><span class="legend">Point at any unit</span></p>
    ${lines.map((line) => html`<p>${line}</p>`)}
    <table ?hidden=${rows.length === 0}>
      <thead><tr>${columns.map(heading)}</tr></thead>
      <tbody>${rows.map((row) => html`<tr>${row.map(cell)}</tr>`)}</tbody>
    </table>
  </section>`;
}
