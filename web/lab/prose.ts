/** An experiment's explanation and its things to try. */

import { html, nothing, type TemplateResult } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import type { Session } from "./session";

export function prose(session: Session, level: number): TemplateResult {
  const { explanation, tries } = session.experiment.prose;
  // A thing to try is a link that is opened in the widget, which leaves the host page's address alone.
  const open = (event: MouseEvent) => {
    const link = event.target instanceof Element ? event.target.closest("a")?.getAttribute("href") : undefined;
    if (!link) return;
    event.preventDefault();
    session.runs.openLink(link);
    (event.currentTarget as Element)
      .closest(".lab")
      ?.querySelector(".main")
      ?.scrollIntoView({ block: "nearest", inline: "nearest" });
  };
  // Both are the project's own Markdown, turned into HTML when it is built.
  const things = html`<section class="tries" @click=${open}><div role="heading" aria-level=${level}>Things to try</div>${unsafeHTML(tries)}</section>`;
  return html`<div class="prose" data-page="Explanation">
    <section><div role="heading" aria-level=${level}>What is going on</div>${unsafeHTML(explanation)}</section>
    ${session.shows("presets") ? things : nothing}
  </div>`;
}
