/** A small picture with its name and its reading, such as a stored memory. */

import { html, nothing, type TemplateResult } from "lit";
import { picture } from "../draw/space-element";
import { formatMeter } from "../draw/ticks";
import type { Card } from "../generated/protocol";
import { iconButton } from "./icons";
import type { Session } from "./session";
import { textField } from "./text-field";

const MAX_NAME_LENGTH = 100;

export function card(session: Session, card: Card, isEditable: boolean): TemplateResult {
  const { item, label, meter, warning, chosen } = card;
  const [choose, rename, remove] = isEditable ? [card.choose, card.rename, card.remove] : [];
  const act = (act: string, value?: string) => session.edit({ act, item, value });
  const image = picture(card.picture, session.host.theme());
  const name = (rename: string) => {
    const commit = (text: string) =>
      session.type(() => {
        if (!text.trim()) throw new Error("A name cannot be empty.");
        act(rename, text);
      });
    return html`<input aria-label="Name of ${label}" maxlength=${MAX_NAME_LENGTH} autocomplete="off" ${textField({ value: label, commit })}>`;
  };
  const reading = (
    meter: number,
  ) => html`<span class="meter ${meter < 0 ? "negative" : ""}" .style=${`--share:${Math.abs(meter)}`}>
    ${formatMeter(meter)}</span>`;
  return html`<li>
    ${
      choose
        ? html`<button class="picture" aria-pressed=${chosen} aria-label="Choose ${label}" title=${label} @click=${() => act(choose)}>${image}</button>`
        : html`<span class="picture">${image}</span>`
    }
    ${warning ? html`<span class="warning" role="img" aria-label="${label} is ${warning}" title=${warning}>!</span>` : nothing}
    ${rename ? name(rename) : html`<span class="name">${label}</span>`}
    ${meter === null ? nothing : reading(meter)}
    ${remove ? iconButton("close", `Remove ${label}`, () => act(remove)) : nothing}
  </li>`;
}
