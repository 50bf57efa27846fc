/** Saves a widget's work when its page is hidden or closed. */

import type { Autosave } from "./autosave";

interface Widget {
  autosave: Autosave;
  /** Gives the run what has been typed but not entered. */
  finishInput(): void;
}

export function saveOnLeaving(widget: () => Widget | undefined, signal: AbortSignal): void {
  const save = () => widget()?.autosave.saveNow();
  const leave = () => {
    if (widget()?.autosave.canSave) widget()?.finishInput();
    return save();
  };
  // A phone may close a hidden page without another event.
  document.addEventListener("visibilitychange", () => document.hidden && save(), { signal });
  addEventListener("pagehide", leave, { signal });
  // The browser asks before it leaves, in the moment that a large table is still being written.
  addEventListener("beforeunload", (event) => leave() === false && event.preventDefault(), { signal });
}
