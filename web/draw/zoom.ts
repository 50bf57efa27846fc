/** Notices when a CSS transform, as in a slide deck, may have changed how large an element appears. No event says so. */

import { nextFrame } from "../play/loop";

const listeners = new Set<() => void>();
let restyles: MutationObserver | undefined;

function tellAll(): void {
  for (const listener of listeners) listener();
}

const suspect = () => listeners.size > 0 && nextFrame(tellAll);

/** How many times its own size the element appears, and at least 1. */
export function zoomOf(element: HTMLElement): number {
  const [{ width }, { offsetWidth }] = [element.getBoundingClientRect(), element];
  // The layout's width is rounded to whole pixels.
  return offsetWidth > 0 && width > offsetWidth + 1 ? width / offsetWidth : 1;
}

export function watchZoom(element: Element, listener: () => void): void {
  listeners.add(listener);
  // Observing or listening twice is the same as once, and neither keeps a node alive.
  restyles ??= new MutationObserver(suspect);
  for (let node = element.parentNode; node; node = node instanceof ShadowRoot ? node.host : node.parentNode) {
    if (node instanceof Element) restyles.observe(node, { attributes: true });
    else for (const type of ["transitionend", "animationend", "fullscreenchange"]) node.addEventListener(type, suspect);
  }
  window.addEventListener("resize", suspect);
}

export function unwatchZoom(listener: () => void): void {
  listeners.delete(listener);
}
