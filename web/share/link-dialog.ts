/** One link to copy, or the scene file where a link cannot hold the run. */

import { html } from "lit";
import { flawOf } from "../engine/link";
import { Dialog } from "../files/dialog";
import type { Session } from "../lab/session";
import { address } from "./addresses";
import { Outlet } from "./outlet";

export function showLink(session: Session, title: string, link: string): void {
  session.player.halt();
  const flaw = flawOf(link);
  const saveScene = () => outlet.saveScene(session.experiment.id, session.player.core.json(null, true));
  const dialog: Dialog = new Dialog(session.host.dialogs(), {
    title,
    render: () => html`${outlet.notice()}
      ${flaw ? html`<p>${flaw}</p><button @click=${saveScene}>Save scene file</button>` : outlet.link(address("index", link) ?? link)}
      ${outlet.unsaved()}`,
  });
  const outlet = new Outlet(dialog);
  dialog.redraw();
  if (!flaw) void outlet.copy("link");
}
