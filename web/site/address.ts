/** Keeps a page's address and its widget in step. */

import { unbulk, type Values } from "../engine/edit";
import type { LabElement } from "../lab/lab-element";
import { clearOldScenes, fetchScene, isSameKey, type Key, newKey, storeScene } from "./vault";

const RELOADED = "neuroid-reloaded";
const FIRST_LINK = "#hopfield";

/** Opens the fragment in the widget, now and whenever it changes. `first` stands in for it at the start. */
export function followAddress(lab: LabElement, first?: string): void {
  const open = (source: string | undefined) => {
    const key = storedKey();
    const opening = source === undefined && key ? lab.openLater(storedScene(key)) : lab.open(source ?? fragment());
    opening.catch(() => {
      // The widget shows what is wrong with the link.
    });
  };
  addEventListener("hashchange", () => open(undefined));
  open(first);
}

const fragment = () => location.hash || FIRST_LINK;
const storedKey = (): Key | undefined => history.state?.stored;

/** Without its scene, or once the reader has moved on, the fragment speaks for itself. */
async function storedScene(key: Key): Promise<string | Values> {
  const scene = await awaiting(() => fetchScene(key));
  return scene && isSameKey(key, storedKey()) ? (unbulk(scene) as Values) : fragment();
}

/** Storage throws in a sandbox and when it is full. The address then still has all but the last moments. */
function tolerating<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** Like `tolerating`, for storage that answers later. */
const awaiting = <Result>(use: () => Promise<Result>) => tolerating(use)?.catch(() => undefined);

/**
 * Writes the user's changes to the address, so that reloading or going back loses nothing. Returns what the page held
 * at the very moment that it was reloaded, which is too late for the address.
 */
export function keepAddress({ keeper }: LabElement): string | undefined {
  // A duplicated tab shares its history's keys, so only one that was made here may be written to again.
  let own: Key | undefined;
  keeper.listener = ({ link, scene }) => {
    if (scene && !isSameKey(own, storedKey())) own = newKey();
    const stored = scene ? own : undefined;
    if (stored) void awaiting(() => storeScene(stored, scene));
    tolerating(() => history.replaceState({ stored }, "", link));
  };
  void awaiting(() => clearOldScenes(storedKey()));
  addEventListener("hashchange", () => keeper.cancel());
  addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && keeper.keepNow());
  addEventListener("pagehide", () => {
    keeper.cancel();
    const work = keeper.linkToWork();
    tolerating(() => sessionStorage.removeItem(RELOADED));
    if (work) tolerating(() => sessionStorage.setItem(RELOADED, `${location.hash}\n${work}`));
  });
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const [left, work] = tolerating(() => sessionStorage.getItem(RELOADED)?.split("\n")) ?? [];
  return navigation?.type === "reload" && left === location.hash ? work : undefined;
}
