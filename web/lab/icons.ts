import { html, nothing, type TemplateResult } from "lit";

/** Outlines on a 20×20 grid. */
const PATHS = {
  taps: "M3 14.5a2.5 2.5 0 1 0 5 0 2.5 2.5 0 0 0-5 0M12 5.5a2.5 2.5 0 1 0 5 0 2.5 2.5 0 0 0-5 0M10 10h.1",
  cells: "M4 5h12v10H4zM4 9h12M8.5 5v10",
  play: "M6.5 4v12l10-6z",
  pause: "M6 4.5h2v11H6zM12 4.5h2v11h-2z",
  step: "M5 5v10l7-5zM15 5v10",
  back: "M15 5v10l-7-5zM5 5v10",
  unit: "M6 6l4 4-4 4M14 10h.1",
  restart: "M4.5 10a5.5 5.5 0 1 0 2-4.2L4 8M4 4v4h4",
  seed: "M4 4h12v12H4zM7.5 7.5h.1M12.5 12.5h.1M10 10h.1",
  undo: "M7.5 4.5 4 8l3.5 3.5M4 8h8a4 4 0 0 1 0 8H9",
  redo: "M12.5 4.5 16 8l-3.5 3.5M16 8H8a4 4 0 0 0 0 8h3",
  share: "M10 12V3M7 6l3-3 3 3M4.5 10.5v6h11v-6",
  close: "M6 6l8 8M14 6l-8 8",
  bin: "M4.5 6h11M8 6V4h4v2M6 6l.7 10h6.6L14 6",
  plus: "M10 5v10M5 10h10",
  minus: "M5 10h10",
  expand: "M4 8V4h4M12 4h4v4M16 12v4h-4M8 16H4v-4",
  shrink: "M4 8h4V4M12 4v4h4M16 12h-4v4M8 16v-4H4",
  previous: "M12 5l-5 5 5 5",
  next: "M8 5l5 5-5 5",
  outward: "M7 13l7-7M8 6h6v6",
  met: "M4.5 10.5l4 4 7-8.5",
  unmet: "M10 5a5 5 0 1 0 .01 0",
  lock: "M5.5 9h9v7h-9zM7.5 9V6.5a2.5 2.5 0 0 1 5 0V9",
};

export type Icon = keyof typeof PATHS;

export function icon(name: Icon): TemplateResult {
  return html`<svg class="icon ${name}" viewBox="0 0 20 20" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
}

/** It stays focusable while it is unavailable, so that the keyboard never loses its place. */
export function iconButton(name: Icon, label: string, press: () => void, isAvailable = true): TemplateResult {
  return html`<button class="round" aria-label=${label} title=${label} aria-disabled=${isAvailable ? nothing : "true"}
    @click=${() => isAvailable && press()}>${icon(name)}</button>`;
}
