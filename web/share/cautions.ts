/** What someone must know about a link before they pass it on. A link with a caution is never copied unasked. */

import { html, type TemplateResult } from "lit";

const ON_DISK = "This link points to a file on this computer, so nobody else can open it. Send a file instead.";

export const isOnDisk = (url: string): boolean => url.startsWith("file:");

/** `privateContents` are as in "your table". */
export function cautionsFor(url: string, privateContents: string[]): string[] {
  const contents = new Intl.ListFormat("en").format(privateContents);
  const cautions = isOnDisk(url) ? [ON_DISK] : [];
  if (contents) cautions.push(`This link holds ${contents}, in full. Anyone who has the link can read that.`);
  return cautions;
}

export const caution = (text: string): TemplateResult => html`<p class="caution">${text}</p>`;
