/** The choice of what the pointer does in a panel. */

import { html, nothing } from "lit";
import type { Panel, Space, Tool } from "../generated/protocol";
import { chip, flag } from "./fields";
import { icon } from "./icons";
import type { Session } from "./session";

const TAP_HELP = "Drag with two taps: where it starts, then where it ends";

function toggleTaps(session: Session): void {
  session.dragsByTaps = !session.dragsByTaps;
  session.host.redraw();
}

/** The switch for a panel's dialog, since a widget without a toolbar needs it too. */
export function tapsFlag(session: Session): unknown {
  return flag(TAP_HELP, session.dragsByTaps, () => toggleTaps(session));
}

export function chosenTool(session: Session, id: string, { tools, inspectsFirst }: Space): Tool | undefined {
  const chosen = session.tools.get(id);
  if (chosen === null) return undefined;
  return tools.find((tool) => tool.act === chosen) ?? (inspectsFirst ? undefined : tools[0]);
}

export function tools(session: Session, { id, body }: Panel): unknown {
  if (body.kind !== "space" || body.tools.length === 0) return nothing;
  const button = (act: string | null, label: string, help: string) => {
    const choose = () => {
      session.tools.set(id, act);
      session.host.redraw();
    };
    return chip(label, (chosenTool(session, id, body)?.act ?? null) === act, choose, help);
  };
  return html`<div class="tools" role="group" aria-label="Tools">
    ${body.tools.map(({ act, label, help }) => button(act, label, help))}
    ${button(null, "Inspect", "Choose a unit to inspect, without changing it")}
    <button class="taps" aria-pressed=${session.dragsByTaps} aria-label="Drag with two taps" title=${TAP_HELP}
      @click=${() => toggleTaps(session)}>${icon("taps")}</button>
  </div>`;
}
