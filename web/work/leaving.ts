/** Saves a widget's work when its page is hidden or closed. */

import type { Autosave } from "./autosave";

export function saveOnLeaving(autosave: () => Autosave | undefined, signal: AbortSignal): void {
  const save = () => autosave()?.saveNow();
  // A phone may close a hidden page without another event.
  document.addEventListener("visibilitychange", () => document.hidden && save(), { signal });
  addEventListener("pagehide", save, { signal });
  // The browser asks before it leaves, in the moment that a large table is still being written.
  addEventListener("beforeunload", (event) => save() === false && event.preventDefault(), { signal });
}
