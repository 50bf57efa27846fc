/** The one line in which a widget offers earlier work, or says that work cannot be kept. */

import { html, nothing } from "lit";
import { saveSceneFile } from "../share/scene-file-dialog";
import { ageOf } from "../storage/age";
import { sceneFileText } from "../storage/records";
import { continueRun, fetchRun, type WorkNotice } from "../storage/resume";
import { iconButton } from "./icons";
import type { Session } from "./session";

interface Line {
  text: string;
  button: string;
  press(): void;
}

async function continueEarlier(session: Session, id: string): Promise<void> {
  const earlier = await fetchRun(id);
  session.notify(undefined);
  if (earlier) continueRun(session.runs, earlier);
  else session.host.report({ text: "Your earlier work is no longer in this browser." });
}

function lineOf(session: Session, notice: WorkNotice): Line {
  const save = (text: string) => saveSceneFile(session.host.dialogs(), session.experiment.id, text);
  switch (notice.type) {
    case "earlier":
      return {
        text: `You worked on this ${ageOf(notice.summary.savedAt)}.`,
        button: "Continue",
        press: () => void continueEarlier(session, notice.summary.id),
      };
    case "unopenable":
      return {
        text: `Your earlier work is kept, but it no longer opens. ${notice.reason}`,
        button: "Save it as a file",
        press: () => save(sceneFileText(notice.run)),
      };
    case "unstored":
      return {
        text: "This browser could not store your work, so leaving the page may lose it.",
        button: "Save it as a file",
        press: () => save(session.autosave.sceneText()),
      };
  }
}

export function workNotice(session: Session): unknown {
  const { notice } = session;
  if (!notice) return nothing;
  const { text, button, press } = lineOf(session, notice);
  return html`<div class="work-notice ${notice.type}">
    <span role=${notice.type === "earlier" ? nothing : "alert"}>${text}</span>
    <button @click=${press}>${button}</button>
    ${iconButton("close", "Dismiss", () => session.notify(undefined))}
  </div>`;
}
