/** The way from any embed to the site, with the run as it stands. */

import { html, nothing } from "lit";
import { flawOf } from "../engine/link";
import { icon } from "../lab/icons";
import type { Session } from "../lab/session";
import { address } from "./addresses";
import { showLink } from "./link-dialog";

const TITLE = "Open in the playground";

function leave(session: Session): void {
  // The playground shows every control, but locks hold there too, and a challenge stays as it was set.
  const { heading, note, speed, challenge, locked } = session.presentation;
  const link = session.linkToNow(challenge ? session.presentation : { heading, note, speed, locked });
  session.player.setPlaying(false);
  // Imported data goes into no address unasked, and a sandbox may forbid new windows.
  const opened =
    flawOf(link) || session.privateContents().length > 0 ? null : window.open(address("index", link), "_blank");
  if (!opened) showLink(session, TITLE, link);
  // A page without an origin may not touch the window that it opened.
  else if (window.origin !== "null") opened.opener = null;
}

export function playgroundLink(session: Session): unknown {
  session.hasSite ??= address("index", "") !== undefined;
  return session.hasSite && session.shows("playground")
    ? html`<button class="playground" @click=${() => leave(session)}>${TITLE}${icon("outward")}</button>`
    : nothing;
}
