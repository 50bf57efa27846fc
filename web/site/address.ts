/** Keeps the site's address and its widget in step. */

import type { LabElement } from "../lab/lab-element";

/** Safari allows 100 writes in 30 seconds. Writing only after this long a lull stays far below that. */
const LULL_MS = 700;

/** Opens the fragment in the widget, now and whenever it changes. */
export function followAddress(lab: LabElement, opened: () => void): void {
  const open = () => {
    if (location.hash.length > 1) lab.setAttribute("link", location.hash);
    else lab.removeAttribute("link");
    lab.ready.then(opened, () => {
      // The widget shows what is wrong with the link.
    });
  };
  addEventListener("hashchange", open);
  open();
}

/** Writes the user's changes to the address, so that reloading or going back loses nothing. */
export function keepAddress(lab: LabElement): void {
  let timer: number | undefined;
  const forget = () => {
    clearTimeout(timer);
    timer = undefined;
  };
  const write = () => {
    const link = timer === undefined ? undefined : lab.presentLink();
    forget();
    if (link) history.replaceState(null, "", link);
  };
  lab.addEventListener("neuroid-change", () => {
    forget();
    timer = window.setTimeout(write, LULL_MS);
  });
  addEventListener("hashchange", forget);
  addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && write());
}
