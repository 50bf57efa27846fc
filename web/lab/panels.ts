/** Panels with their captions, keys and tools. */

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { css, roleColour, type Theme } from "../draw/colours";
import type { Controller } from "../draw/gestures";
import { type Entry, type Key, legendEntries, legendKey } from "../draw/legend";
import { type Drawing, picture } from "../draw/space-element";
import { isDraggable } from "../draw/targets";
import { PanelExporter } from "../files/panel-exporter";
import type { Card, Panel, Space, Tool } from "../generated/protocol";
import { icon, iconButton } from "./icons";
import type { Session } from "./session";
import { table } from "./table";

const GLYPHS = { circle: ["●", "○"], diamond: ["◆", "◇"], star: ["★", "☆"], cursor: ["○", "○"] };

/** The widgets in which two taps stand for a drag. */
const tappers = new WeakSet<Session>();

const TAP_HELP = "Drag with two taps: where it starts, then where it ends";

export function panel(session: Session, shown: Panel, isEditable: boolean): TemplateResult {
  const [{ id, title, wide, body }, theme] = [shown, session.host.theme()];
  const numbers = numbersButton(session, shown, isEditable && id !== "twin");
  if (body.kind === "cards") {
    return html`<figure class="wide">
      <figcaption><span>${title}</span></figcaption>${numbers}
      <ul class="cards ${body.cards.length > 18 ? "many" : ""}">${body.cards.map((it) => card(session, it, isEditable))}</ul>
    </figure>`;
  }
  if (body.kind === "table") {
    return html`<figure class="wide"><figcaption><span>${title}</span></figcaption>${numbers}${table(session, body, title, isEditable)}</figure>`;
  }
  const controller: Controller = {
    isEditable: isEditable && id !== "twin",
    get dragsByTaps() {
      return tappers.has(session);
    },
    get tool() {
      return chosenTool(session, id, body);
    },
    edit: (edit, amends) => session.edit(edit, amends),
    hold: (held) => session.player.hold(held),
    flush: () => session.player.flush(),
    point(point, byKeyboard) {
      session.announcesCursor = byKeyboard;
      session.player.point(id === "twin" ? (session.view.display.panels[0]?.id ?? id) : id, point);
    },
  };
  const drawing: Drawing = { space: body, theme, label: title, controller };
  // Very flat or tall grids get a box of a usable shape, and sit in its middle.
  const shape = body.aspect ? `aspect-ratio:${Math.min(3, Math.max(0.8, body.aspect))}` : "";
  return html`<figure class="${wide ? "wide" : "half"} ${body.aspect ? "shaped" : "plot"}">
    <figcaption><span>${title}</span>${legend(body, theme)}</figcaption>${numbers}
    <neuroid-space .style=${shape} .drawing=${drawing}></neuroid-space>
  </figure>`;
}

function numbersButton(session: Session, shown: Panel, isEditable: boolean): unknown {
  if (session.presentation.controls === "none") return nothing;
  const { title, body } = shown;
  const open = ({ currentTarget }: { currentTarget: Element }) => {
    // A widget without a toolbar needs this switch too.
    const options = () =>
      isEditable && body.kind === "space" && (body.tools.length > 0 || body.marks.some(isDraggable))
        ? html`<label class="flag"><input type="checkbox" .checked=${tappers.has(session)} @change=${() => toggleTaps(session)}>${TAP_HELP}</label>`
        : nothing;
    new PanelExporter(currentTarget.parentElement ?? currentTarget, session, shown, options);
  };
  return html`<div class="numbers"><button class="round" aria-label="Numbers and export: ${title}" title="Numbers and export"
    aria-haspopup="dialog" @click=${open}>${icon("cells")}</button></div>`;
}

function toggleTaps(session: Session): void {
  if (!tappers.delete(session)) tappers.add(session);
  session.host.redraw();
}

function chosenTool(session: Session, id: string, { tools }: Space): Tool | undefined {
  const chosen = session.tools.get(id);
  return chosen === null ? undefined : (tools.find((tool) => tool.act === chosen) ?? tools[0]);
}

export function tools(session: Session, { id, body }: Panel): unknown {
  if (body.kind !== "space" || body.tools.length === 0) return nothing;
  const button = (act: string | null, label: string, help: string) => {
    const choose = () => {
      session.tools.set(id, act);
      session.host.redraw();
    };
    const isChosen = (chosenTool(session, id, body)?.act ?? null) === act;
    return html`<button aria-pressed=${isChosen} title=${help} @click=${choose}>${label}</button>`;
  };
  return html`<div class="tools" role="group" aria-label="Tools">
    ${body.tools.map(({ act, label, help }) => button(act, label, help))}
    ${button(null, "Inspect", "Choose a unit to inspect, without changing it")}
    <button class="taps" aria-pressed=${tappers.has(session)} aria-label="Drag with two taps" title=${TAP_HELP}
      @click=${() => toggleTaps(session)}>${icon("taps")}</button>
  </div>`;
}

function legend(space: Space, theme: Theme): TemplateResult {
  const entry = (mark: Entry) => {
    const symbol = mark.kind === "points" ? GLYPHS[mark.shape][Number(mark.hollow)] : "";
    const [look, colour] = [mark.kind === "line" ? mark.stroke : "", css(roleColour(mark.colour, theme))];
    return html`<span><i class=${look} aria-hidden="true" .style=${`color:${colour}`}>${symbol}</i>${mark.label}</span>`;
  };
  const bar = ({ ends, colours, isSigned }: Key) => {
    const stops = colours.map((colour, index) => `${css(colour)} 0 ${(100 * (index + 1)) / colours.length}%`);
    return html`<span>${ends[0]}<i class="bar ${isSigned ? "signed" : ""}" .style=${`background:linear-gradient(90deg,${stops})`}></i>${ends[1]}</span>`;
  };
  const key = legendKey(space, theme);
  return html`<span class="legend">${legendEntries(space).map(entry)}${key ? bar(key) : nothing}</span>`;
}

function card(session: Session, card: Card, isEditable: boolean): TemplateResult {
  const { item, label, meter, warning, chosen } = card;
  const [choose, rename, remove] = isEditable ? [card.choose, card.rename, card.remove] : [];
  const act = (act: string, value?: string) => session.edit({ act, item, value });
  const image = picture(card.picture, session.host.theme());
  const name = (rename: string) => html`<input aria-label="Name of ${label}" .value=${label} autocomplete="off"
    @change=${({ target }: { target: HTMLInputElement }) => act(rename, target.value) || Object.assign(target, { value: label })}>`;
  const reading = (
    meter: number,
  ) => html`<span class="meter ${meter < 0 ? "negative" : ""}" .style=${`--share:${Math.abs(meter)}`}>
    ${meter.toFixed(2).replace("-", "−")}</span>`;
  return html`<li>
    ${
      choose
        ? html`<button class="picture" aria-pressed=${live(chosen)} aria-label="Choose ${label}" title=${label} @click=${() => act(choose)}>${image}</button>`
        : html`<span class="picture">${image}</span>`
    }
    ${warning ? html`<span class="warning" role="img" aria-label="${label} is ${warning}" title=${warning}>!</span>` : nothing}
    ${rename ? name(rename) : html`<span class="name">${label}</span>`}
    ${meter === null ? nothing : reading(meter)}
    ${remove ? iconButton("close", `Remove ${label}`, () => act(remove)) : nothing}
  </li>`;
}
