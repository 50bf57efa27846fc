/** Presentation mode: the widget fills the screen, enlarged, and single keys work its transport. */

import type { Session } from "./session";
import { commands } from "./transport";

/** The layout is made for a box of about this size, and then enlarged to the screen. */
const SLIDE = [1000, 600] as const;

/** Remote clickers send Page Up and Page Down. */
const KEYS: Record<string, keyof ReturnType<typeof commands>> = {
  " ": "toggle",
  k: "toggle",
  ArrowRight: "step",
  PageDown: "step",
  ArrowLeft: "back",
  PageUp: "back",
  r: "restart",
};

export const TEXT_FIELDS = "textarea, input:not([type=range], [type=checkbox])";

/** A control keeps the keys that it needs, but never a clicker's. */
function needsKey(control: Element, key: string): boolean {
  if (key === "PageDown" || key === "PageUp") return false;
  if (control.matches(TEXT_FIELDS)) return true;
  if (key === " ") return control.matches("button, summary, select, [type=checkbox]");
  return key.startsWith("Arrow") && control.matches("input, select");
}

export class Presenter {
  readonly #widget: HTMLElement;
  readonly #session: () => Session | undefined;
  readonly #redraw: () => void;
  #listening: AbortController | undefined;

  constructor(widget: HTMLElement, session: () => Session | undefined, redraw: () => void) {
    this.#widget = widget;
    this.#session = session;
    this.#redraw = redraw;
  }

  get isOn(): boolean {
    return this.#listening !== undefined;
  }

  get scale(): number {
    return this.isOn ? Math.max(1, Math.min(innerWidth / SLIDE[0], innerHeight / SLIDE[1])) : 1;
  }

  readonly toggle = (): void => (this.isOn ? this.leave() : this.#enter());

  #enter(): void {
    this.#listening = new AbortController();
    const [widget, options] = [this.#widget, { signal: this.#listening.signal }];
    addEventListener("resize", this.#redraw, options);
    document.addEventListener("fullscreenchange", () => widget.matches(":fullscreen") || this.leave(), options);
    // What lies behind the widget must not take the focus unseen.
    document.addEventListener("focusin", (event) => event.composedPath().includes(widget) || this.leave(), options);
    // When the control that had the focus goes away, keys go to the page.
    document.addEventListener("keydown", (event) => event.composedPath().includes(widget) || this.key(event), options);
    this.#redraw();
    widget.shadowRoot?.querySelector<HTMLElement>(".lab")?.focus();
    // Phones and some frames have no full screen. The widget then fills the window.
    if (document.fullscreenEnabled) widget.requestFullscreen().catch(() => {});
  }

  leave(): void {
    if (!this.#listening) return;
    this.#listening.abort();
    this.#listening = undefined;
    if (this.#widget.matches(":fullscreen")) void document.exitFullscreen();
    this.#redraw();
  }

  key(event: KeyboardEvent): void {
    if (!this.isOn || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") this.leave();
    const session = this.#session();
    const command = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
    if (!command || needsKey(event.target as Element, event.key)) return;
    if (!session?.experiment.step || !session.shows("transport")) return;
    // Leaving a field commits what was typed in it.
    session.host.fieldBeingTypedIn()?.blur();
    event.preventDefault();
    commands(session)[command]();
  }
}
