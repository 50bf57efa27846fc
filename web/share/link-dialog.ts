/** One link to copy, or the scene file where a link cannot carry the run. */

import { html, nothing } from "lit";
import { flawOf } from "../engine/link";
import { Dialog } from "../files/dialog";
import type { Session } from "../lab/session";
import { address } from "./addresses";
import { caution, cautionsFor, isOnDisk } from "./cautions";
import { Outlet } from "./outlet";

export function showLink(session: Session, title: string, link: string): void {
  session.player.halt();
  const flaw = flawOf(link);
  const url = address("index", link) ?? link;
  const cautions = cautionsFor(url, session.privateContents());
  const saveScene = () => outlet.saveScene(session.experiment.id, session.player.core.json(null, true));
  const saveButton = html`<button class="primary" @click=${saveScene}>Save scene file</button>`;
  const dialog: Dialog = new Dialog(session.host.dialogs(), {
    title,
    render: () => html`${outlet.notice()}
      ${flaw ? html`<p>${flaw}</p>` : cautions.map(caution)}
      ${flaw || isOnDisk(url) ? saveButton : nothing}
      ${flaw ? nothing : outlet.link(url)}
      ${outlet.unsaved()}`,
  });
  const outlet = new Outlet(dialog);
  dialog.redraw();
  if (!flaw && cautions.length === 0) void outlet.copy("link");
}
