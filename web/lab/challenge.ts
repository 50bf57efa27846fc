/** How the run stands against its challenge, and the button to hand it in. */

import { html, nothing } from "lit";
import type { ConditionReport } from "../generated/protocol";
import { showLink } from "../share/link-dialog";
import { icon } from "./icons";
import type { Session } from "./session";

function condition({ text, help, met, now }: ConditionReport): unknown {
  return html`<li class=${met ? "met" : ""} title=${help}>
    ${icon(met ? "met" : "unmet")}<span class="spoken">${met ? "Met:" : "Not met:"}</span>
    <span>${text} <small>now ${now}</small></span>
  </li>`;
}

/** The teacher's words stand for all the conditions, beside how near the run has come. */
function objective(text: string, conditions: ConditionReport[]): unknown {
  const metCount = conditions.filter(({ met }) => met).length;
  const [only] = conditions;
  const now = only && conditions.length === 1 ? only.now : `${metCount} of ${conditions.length} parts`;
  return condition({ text, help: "", met: metCount === conditions.length, now });
}

export function challenge(session: Session): unknown {
  const report = session.view.challenge;
  if (!report) return nothing;
  const { isSolved } = session;
  const words = session.presentation.objective;
  const handIn = () => showLink(session, "Hand in your solution", session.linkToNow());
  return html`<div class="challenge ${isSolved ? "solved" : ""}" role="group" aria-label="Challenge">
    <strong role="status">${isSolved ? "Solved!" : "Goal"}</strong>
    <ul>${words ? objective(words, report.conditions) : report.conditions.map(condition)}</ul>
    ${session.autosave.work.notes.start ? html`<button @click=${() => session.runs.startAgain()}>Start again</button>` : nothing}
    <button class=${isSolved ? "primary" : ""} ?disabled=${!isSolved} @click=${handIn}>Hand in</button>
  </div>`;
}
