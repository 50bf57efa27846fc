/** The forms in which a scene can be shared. */

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { renderSVG } from "uqr";
import { address, scriptAddress } from "./addresses";
import { caution, cautionsFor, isOnDisk } from "./cautions";
import { elementSnippet, iframeSnippet, selfContainedPage } from "./markup";
import type { Outlet } from "./outlet";

export interface Shared {
  /** For file names. */
  name: string;
  title: string;
  link: string;
  /** Why the link cannot be opened, if it cannot. */
  flaw: string;
  scene(): string;
  /** As in "your table". */
  privateContents: string[];
}

/** What the largest QR code holds. */
const LONGEST_QR_LINK = 2953;
const FRAME_HEIGHT = 640;

const NO_SITE =
  "This page does not say where Neuroid is published, so there is no address to give. A file works anywhere.";

type Form = (shared: Shared, outlet: Outlet) => TemplateResult;

function fileButtons({ name, title, scene }: Shared, outlet: Outlet): TemplateResult {
  const savePage = () => outlet.save(`${name}.html`, selfContainedPage(title, scene()));
  return html`<div class="file"><button @click=${savePage}>Save HTML file</button><span>One page with everything in it. It works offline.</span></div>
    <div class="file"><button @click=${() => outlet.saveScene(name, scene())}>Save scene file</button><span>Small, and opens in any Neuroid.</span></div>`;
}

function filesForm(shared: Shared, outlet: Outlet): TemplateResult {
  const contents = new Intl.ListFormat("en").format(shared.privateContents);
  return html`${fileButtons(shared, outlet)}${contents ? html`<p>Either file holds ${contents}.</p>` : nothing}`;
}

/** A form that needs a whole link and the site's address. */
function linked(form: (shared: Shared, outlet: Outlet, url: string) => TemplateResult): Form {
  return (shared, outlet) => {
    const url = shared.flaw ? undefined : address("index", shared.link);
    if (!url) return html`<p>${shared.flaw || NO_SITE}</p>${filesForm(shared, outlet)}`;
    return html`${cautionsFor(url, shared.privateContents).map(caution)}
      ${isOnDisk(url) ? fileButtons(shared, outlet) : nothing}${form(shared, outlet, url)}`;
  };
}

function qrCode({ name }: Shared, outlet: Outlet, url: string): TemplateResult {
  if (url.length > LONGEST_QR_LINK) {
    return html`<p>This link has ${url.length} characters, and a QR code holds ${LONGEST_QR_LINK}. The set-up alone may fit.</p>`;
  }
  const picture = () => renderSVG(url, { border: 4, ecc: "L" });
  return html`<div class="qr" role="img" aria-label="QR code of the link">${guard([url], () => unsafeHTML(picture()))}</div>
    <button @click=${() => outlet.save(`${name}-qr.svg`, picture())}>Save QR code</button>`;
}

export const FORMS: Record<string, Form> = {
  Link: linked((_, outlet, url) => outlet.link(url)),
  Iframe: linked(({ title, link }, outlet, url) =>
    outlet.text("iframe", "Iframe", iframeSnippet(title, address("embed", link) ?? url, url, FRAME_HEIGHT)),
  ),
  Element: linked(({ title, link }, outlet, url) =>
    // A self-contained file has no script beside it.
    new URL(url).search
      ? html`<p>An element needs the script from a published copy of Neuroid. Use the iframe with this file.</p>`
      : outlet.text(
          "element",
          "Element",
          elementSnippet(title, scriptAddress ?? new URL("neuroid.js", url).href, link, url),
        ),
  ),
  "QR code": linked(qrCode),
  Files: filesForm,
};
