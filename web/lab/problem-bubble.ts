/** An error beside the control that caused it. It floats, so that nothing moves. */

import { autoUpdate, computePosition, flip, limitShift, offset, shift } from "@floating-ui/dom";

const GAP = 6;
/** The events in whose handlers a control can be refused. */
const CAUSES = ["change", "input", "click", "paste", "keydown", "pointerdown", "pointermove", "pointerup"];

export class ProblemBubble {
  readonly element = document.createElement("div");
  #event: Event | undefined;
  #release: (() => void) | undefined;

  constructor(root: ShadowRoot) {
    this.element.className = "problem bubble";
    this.element.id = "problem";
    this.element.hidden = true;
    const note = (event: Event) => {
      this.#event = event;
      const isEscape = event instanceof KeyboardEvent && event.key === "Escape";
      if (isEscape || event.type === "pointerdown" || event.type === "input") this.hide();
    };
    for (const type of CAUSES) root.addEventListener(type, note, { capture: true });
  }

  /** The control whose event is being handled, if any. A dialog would cover the bubble. */
  get cause(): Element | undefined {
    const target = this.#event?.eventPhase === Event.NONE ? undefined : this.#event?.target;
    if (!(target instanceof Element) || target.closest("dialog")) return undefined;
    return target.closest("input, select, textarea, button, a, canvas") ?? undefined;
  }

  show(text: string, control: Element): void {
    this.hide();
    const { element } = this;
    element.hidden = false;
    element.setAttribute("role", "alert");
    element.textContent = text;
    const isField = control.matches("input");
    if (isField) control.setAttribute("aria-invalid", "true");
    if (isField) control.setAttribute("aria-describedby", element.id);
    const place = async () => {
      const middleware = [offset(GAP), flip(), shift({ padding: GAP, crossAxis: true, limiter: limitShift() })];
      const { x, y } = await computePosition(control, element, { placement: "bottom", middleware });
      Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
    };
    const stop = autoUpdate(control, element, () => control.isConnected && place());
    this.#release = () => {
      stop();
      control.removeAttribute("aria-invalid");
      control.removeAttribute("aria-describedby");
    };
  }

  hide(): void {
    if (!this.#release) return;
    this.#release();
    this.#release = undefined;
    this.element.hidden = true;
    this.element.removeAttribute("role");
    this.element.textContent = "";
  }
}
