/** The way from any embed to the site, with the run as it stands. */

import { html, nothing } from "lit";
import { flawOf } from "../engine/link";
import { icon } from "../lab/icons";
import type { Session } from "../lab/session";
import { address } from "./addresses";
import { showLink } from "./link-dialog";

const TITLE = "Open in the playground";

function leave(session: Session): void {
  // The playground has every control, but a challenge keeps its rules.
  const { heading, note, speed, challenge, locked } = session.presentation;
  const link = session.linkToNow({ heading, note, speed, ...(challenge && { challenge, locked }) });
  session.player.setPlaying(false);
  // A sandbox may forbid new windows.
  const opened = flawOf(link) ? null : window.open(address("index", link), "_blank");
  if (!opened) showLink(session, TITLE, link);
  // A page without an origin may not touch the window that it opened.
  else if (window.origin !== "null") opened.opener = null;
}

export function playgroundLink(session: Session): unknown {
  session.hasSite ??= address("index", "") !== undefined;
  return session.hasSite
    ? html`<button class="playground" @click=${() => leave(session)}>${TITLE}${icon("outward")}</button>`
    : nothing;
}
