/** Keeps a page's address and its widget in step. */

import { unbulk, type Values } from "../engine/edit";
import type { LabElement } from "../lab/lab-element";
import { clearOldScenes, fetchScene, isSameKey, type Key, keyAfter, storeScene } from "./vault";

const RELOADED = "neuroid-reloaded";
const NOT_KEPT =
  "The browser could not store this run, so a reload would lose your changes. Share can save it as a file.";
const FIRST_LINK = "#hopfield";

/** Opens the fragment in the widget, now and whenever it changes. `first` stands in for it at the start. */
export function followAddress(lab: LabElement, first?: string): void {
  const open = (source: string | undefined) => {
    const isStored = source === undefined && storedKeys().length > 0;
    const opening = isStored ? lab.openLater(storedScene()) : lab.open(source ?? fragment());
    opening.catch(() => {
      // The widget shows what is wrong with the link.
    });
  };
  addEventListener("hashchange", () => open(undefined));
  open(first);
}

const fragment = () => location.hash || FIRST_LINK;
/** The entry's key, and then the one before it, in case that was never written. */
const storedKeys = (): Key[] => history.state?.stored ?? [];

/** Without its scene, the fragment says what is missing. Once the reader has moved on, there is nothing to open. */
async function storedScene(): Promise<string | Values | undefined> {
  const keys = storedKeys();
  const scene = await fetchScene(keys).catch(() => undefined);
  if (!isSameKey(keys[0], storedKeys()[0])) return undefined;
  return scene ? (unbulk(scene) as Values) : fragment();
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
export function keepAddress(lab: LabElement): string | undefined {
  const { keeper } = lab;
  // A duplicated tab shares its history's keys, so only one that was made here may be written to again.
  let own: Key[] = [];
  const keepAside = (scene: unknown): Key[] => {
    const [last] = storedKeys();
    const key = own[0] && isSameKey(own[0], last) ? own[0] : keyAfter(last);
    if (key !== own[0]) own = last ? [key, last] : [key];
    storeScene(key, scene).catch(() => lab.session?.host.report({ text: NOT_KEPT }));
    return own;
  };
  keeper.listener = ({ link, scene }) => {
    const stored = scene ? keepAside(scene) : undefined;
    tolerating(() => history.replaceState({ stored }, "", link));
  };
  clearOldScenes(storedKeys()).catch(() => {
    // Where there is no storage, there is nothing to clear.
  });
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
