/** A text field that shows a value of the run, and gives what is typed to the thing that it was typed for. */

import { nothing } from "lit";
import { Directive, directive, type ElementPart } from "lit/directive.js";

export interface TextField {
  value: string;
  /** By the time that it returns, the field must have been rendered again if its value has changed. */
  commit(text: string): void;
  /** While this stays the same, a focused field holds still, so that a value in motion can be edited. */
  holdsFor?: string;
}

const states = new WeakMap<Element, FieldState>();

class FieldState {
  readonly #input: HTMLInputElement;
  #field: TextField;
  /** As it was at the first keystroke. By the end of the typing, the field may stand for another unit. */
  typedFor: TextField | undefined;

  constructor(input: HTMLInputElement, field: TextField) {
    this.#input = input;
    this.#field = field;
    input.addEventListener("input", () => {
      this.typedFor ??= this.#field;
    });
    input.addEventListener("change", () => this.commit());
    input.addEventListener("blur", () => this.#revert());
    input.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && this.typedFor && !event.isComposing) this.commit();
      if (event.key !== "Escape" || !this.typedFor) return;
      event.preventDefault();
      this.#revert();
    });
    this.#revert();
  }

  follow(field: TextField): void {
    const isHeld = field.holdsFor !== undefined && field.holdsFor === this.#field.holdsFor;
    this.#field = field;
    if (!this.typedFor && !(isHeld && this.#input.matches(":focus"))) this.#revert();
  }

  commit(): void {
    const field = this.typedFor;
    this.typedFor = undefined;
    field?.commit(this.#input.value);
    this.#revert();
  }

  #revert(): void {
    this.typedFor = undefined;
    if (this.#input.value === this.#field.value) return;
    this.#input.value = this.#field.value;
    if (this.#input.matches(":focus")) this.#input.select();
  }
}

/** Goes on an `<input>`. */
export const textField = directive(
  class extends Directive {
    render(_field: TextField): unknown {
      return nothing;
    }

    override update({ element }: ElementPart, [field]: [TextField]): unknown {
      const state = states.get(element);
      if (state) state.follow(field);
      else states.set(element, new FieldState(element as HTMLInputElement, field));
      return nothing;
    }
  },
);

/** Whether this is such a field, with text in it that has not been given to the run yet. */
export const isBeingTypedIn = (element: Element | null): boolean => Boolean(element && states.get(element)?.typedFor);

/** Does what Enter would do, if this is such a field. */
export function enterTypedText(element: Element | null): void {
  if (element && isBeingTypedIn(element)) states.get(element)?.commit();
}

/** Whether this is such a field, with nothing of its own to undo. */
export const isSettled = (element: Element): boolean => states.has(element) && !isBeingTypedIn(element);
