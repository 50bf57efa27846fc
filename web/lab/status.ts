/** The sentence that says what the run is doing, for the eye and for screen readers. */

import { html, nothing, type TemplateResult } from "lit";
import { sentenceOf } from "../engine/run";
import { adjust } from "./adjust";
import type { Session } from "./session";

/** A longer or shorter sentence must not move the stage under a drag. */
const keepHeight = (isKept: boolean) =>
  adjust((box) => {
    box.style.height = isKept ? box.style.height || `${box.clientHeight}px` : "";
  });

export function status(session: Session, offersRemedy: boolean): TemplateResult {
  const { player, view } = session;
  const { verdict } = view.status;
  const { tick, goal, parts } = view.clock;
  const { title, lines } = view.display.inspection;
  const hints = verdict.hints.filter(({ needs }) => session.allows(needs));
  const text = sentenceOf(verdict.text, hints);
  const awaitsPlay = !player.isPlaying && verdict.rest === null && session.shows("transport");
  // Results are announced; the sentence that changes with every step is not.
  const isResult = !player.isPlaying && verdict.rest !== null;
  const announced = session.announcesCursor ? [title, ...lines].join(". ") : isResult ? text : verdict.name;
  // In a challenge, finding the remedy is the student's job.
  const isWithheld = view.challenge && view.status.outcome.outcome !== "diverged";
  const remedy = isWithheld || (session.areActsLocked && "act" in (verdict.remedy?.edit ?? {})) ? null : verdict.remedy;
  const sentence =
    tick < goal
      ? html`<span>Catching up to ${session.experiment.step} ${Math.floor(goal / parts)}</span>
          <progress aria-label="Progress" max=${goal} value=${tick}></progress>
          <button @click=${() => player.halt()}>Cancel</button>`
      : html`<span>${text}${awaitsPlay ? html` <span class="paused">Paused: press Play.</span>` : nothing}</span>
          ${remedy && offersRemedy ? html`<button @click=${() => session.use(remedy)}>${remedy.label}</button>` : nothing}`;
  return html`<div class="status ${verdict.rest || remedy ? "result" : ""}" ?hidden=${tick >= goal && !session.shows("status")}
      ${keepHeight(player.isHeld)}>${sentence}</div>
    <span class="spoken" role="status">${announced}</span>`;
}
