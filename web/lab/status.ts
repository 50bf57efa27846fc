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
  // In a challenge, finding the cause and the remedy is the student's job. A run that has blown up still needs a way back.
  const isWithheld = view.challenge && !session.presentation.hints && view.status.outcome.outcome !== "diverged";
  const hints = isWithheld ? [] : verdict.hints.filter(({ needs }) => session.allows(needs));
  const text = sentenceOf(verdict.text, hints);
  const canPlayOn = verdict.rest === null && session.shows("transport");
  // While it plays, the room for these words is kept, or Pause would move the stage and its own button.
  const pause = player.isPlaying
    ? html` <span class="paused unseen"></span>`
    : html` <span class="paused">Paused: press Play.</span>`;
  // Results are announced; the sentence that changes with every step is not.
  const isResult = !player.isPlaying && verdict.rest !== null;
  const announced = session.announcesCursor ? [title, ...lines].join(". ") : isResult ? text : verdict.name;
  const remedy = !isWithheld && verdict.remedy && session.canUse(verdict.remedy) ? verdict.remedy : null;
  const sentence =
    tick < goal
      ? html`<span>Catching up to ${session.experiment.step} ${Math.floor(goal / parts)}</span>
          <progress aria-label="Progress" max=${goal} value=${tick}></progress>
          <button @click=${() => player.halt()}>Cancel</button>`
      : html`<span>${text}${canPlayOn ? pause : nothing}</span>
          ${remedy && offersRemedy ? html`<button @click=${() => session.use(remedy)}>${remedy.label}</button>` : nothing}`;
  return html`<div class="status ${verdict.rest || remedy ? "result" : ""}" ?hidden=${tick >= goal && !session.shows("status")}
      ${keepHeight(player.isHeld)}>${sentence}</div>
    <span class="spoken" role="status">${announced}</span>`;
}
