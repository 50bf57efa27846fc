import { nothing } from "lit";
import { Directive, directive, type ElementPart } from "lit/directive.js";

type Adjustment = (element: HTMLElement) => void;

/** Calls a function with the element at each render, for a change that depends on how the element is now. */
export const adjust = directive(
  class extends Directive {
    render(_adjustment: Adjustment): unknown {
      return nothing;
    }

    override update({ element }: ElementPart, [adjustment]: [Adjustment]): unknown {
      adjustment(element as HTMLElement);
      return nothing;
    }
  },
);
