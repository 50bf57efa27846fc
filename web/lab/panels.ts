/** A panel with its caption, as a figure. */

import { html, nothing, type TemplateResult } from "lit";
import type { Controller } from "../draw/gestures";
import type { Drawing } from "../draw/space-element";
import { isDraggable } from "../draw/targets";
import { PanelExporter } from "../files/panel-exporter";
import type { Panel } from "../generated/protocol";
import { card } from "./cards";
import { icon } from "./icons";
import { legend } from "./legend";
import type { Session } from "./session";
import { table } from "./table";
import { chosenTool, tapsFlag } from "./tools";

export function panel(session: Session, shown: Panel, isEditable: boolean): TemplateResult {
  const { id, title, invitation, wide, body } = shown;
  const theme = session.host.theme();
  const caption = html`<span>${title}${invitation && isEditable ? html` <span class="invitation">${invitation}</span>` : nothing}</span>`;
  const numbers = numbersButton(session, shown, isEditable && id !== "twin");
  if (body.kind === "cards") {
    return html`<figure class="wide">
      <figcaption>${caption}</figcaption>${numbers}
      <ul class="cards ${body.cards.length > 18 ? "many" : ""}">${body.cards.map((it) => card(session, it, isEditable))}</ul>
    </figure>`;
  }
  if (body.kind === "table") {
    return html`<figure class="wide"><figcaption>${caption}</figcaption>${numbers}${table(session, body, title, isEditable)}</figure>`;
  }
  const controller: Controller = {
    isEditable: isEditable && id !== "twin",
    isStage: id === session.view.display.panels[0]?.id,
    get dragsByTaps() {
      return session.dragsByTaps;
    },
    get tool() {
      return chosenTool(session, id, body);
    },
    edit: (edit, amends) => session.edit(edit, amends),
    hold: (held) => session.player.hold(held),
    flush() {
      // What was typed goes first, since a gesture may remove or renumber the thing that it was typed for.
      session.host.fieldBeingTypedIn()?.blur();
      session.player.flush();
    },
    point(point, byKeyboard) {
      // The inspector stays with the unit that is being typed for.
      if (session.host.fieldBeingTypedIn()) return;
      session.announcesCursor = byKeyboard;
      session.player.point(id === "twin" ? (session.view.display.panels[0]?.id ?? id) : id, point);
    },
  };
  const drawing: Drawing = { space: body, theme, label: title, controller };
  // Very flat or tall grids get a box of a usable shape, and sit in its middle.
  const shape = body.aspect ? `aspect-ratio:${Math.min(3, Math.max(0.8, body.aspect))}` : "";
  return html`<figure class="${wide ? "wide" : "half"} ${body.aspect ? "shaped" : "plot"}">
    <figcaption>${caption}${legend(body, theme)}</figcaption>${numbers}
    <neuroid-space .style=${shape} .drawing=${drawing}></neuroid-space>
  </figure>`;
}

function numbersButton(session: Session, shown: Panel, isEditable: boolean): unknown {
  if (session.presentation.controls === "none") return nothing;
  const { title, body } = shown;
  const open = ({ currentTarget }: { currentTarget: Element }) => {
    const hasDrags = isEditable && body.kind === "space" && (body.tools.length > 0 || body.marks.some(isDraggable));
    const options = () => (hasDrags ? tapsFlag(session) : nothing);
    new PanelExporter(currentTarget.parentElement ?? currentTarget, session, shown, options);
  };
  return html`<div class="numbers"><button class="round" aria-label="Numbers and export: ${title}" title="Numbers and export"
    aria-haspopup="dialog" @click=${open}>${icon("cells")}</button></div>`;
}
