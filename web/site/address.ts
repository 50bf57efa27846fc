/** Keeps a page's address and its widget in step. */

import { unbulk, type Values } from "../engine/edit";
import type { LabElement } from "../lab/lab-element";

const RELOADED = "neuroid-reloaded";
const FIRST_LINK = "#hopfield";

/** Opens the fragment in the widget, now and whenever it changes. `first` stands in for it at the start. */
export function followAddress(lab: LabElement, first?: string): void {
  const open = (source: string | undefined) =>
    lab
      .open(source ?? (unbulk(history.state?.scene) as Values | undefined) ?? (location.hash || FIRST_LINK))
      .catch(() => {
        // The widget shows what is wrong with the link.
      });
  addEventListener("hashchange", () => open(undefined));
  void open(first);
}

/** Storage throws in a sandbox and when it is full. The address then still has all but the last moments. */
function tolerating<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/**
 * Writes the user's changes to the address, so that reloading or going back loses nothing. Returns what the page held
 * at the very moment that it was reloaded, which is too late for the address.
 */
export function keepAddress({ keeper }: LabElement): string | undefined {
  keeper.listener = ({ link, scene }) => tolerating(() => history.replaceState({ scene }, "", link));
  addEventListener("hashchange", () => keeper.cancel());
  addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && keeper.keepNow());
  addEventListener("pagehide", () => {
    keeper.cancel();
    const work = keeper.linkToWork();
    tolerating(() => sessionStorage.removeItem(RELOADED));
    if (work) tolerating(() => sessionStorage.setItem(RELOADED, `${location.hash}\n${work}`));
  });
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const [fragment, work] = tolerating(() => sessionStorage.getItem(RELOADED)?.split("\n")) ?? [];
  return navigation?.type === "reload" && fragment === location.hash ? work : undefined;
}
