/** `<neuroid-embed>`: one widget that fills an iframe and speaks to the page around it. */

import { LabElement } from "../lab/lab-element";
import { styleSheet } from "../lab/style-sheet";
import { followAddress } from "./address";

export class EmbedElement extends HTMLElement {
  readonly #lab = new LabElement();
  #requested = 0;

  connectedCallback(): void {
    document.adoptedStyleSheets = [styleSheet("html,body,neuroid-embed{display:block;height:100%;margin:0}")];
    this.#lab.toggleAttribute("data-fit", true);
    followAddress(this.#lab, () => this.#requestHeight());
    this.append(this.#lab);
    addEventListener("resize", () => this.#requestHeight());
    // reveal.js says this when it leaves the slide.
    addEventListener("message", ({ data, source }) => source === parent && data === "slide:stop" && this.#lab.pause());
  }

  /** Canvas LMS grants this. It is the height that leaves the stage square, so granting it does not change it. */
  #requestHeight(): void {
    const root = this.#lab.shadowRoot;
    const [main, stage] = [root?.querySelector(".main"), root?.querySelector(".stage neuroid-space")];
    if (!main || !stage) return;
    const around = innerHeight - main.clientHeight + main.scrollHeight - stage.clientHeight;
    const height = Math.ceil(around + Math.min(stage.clientWidth, 560));
    if (Math.abs(height - this.#requested) > 2) parent.postMessage({ subject: "lti.frameResize", height }, "*");
    this.#requested = height;
  }
}
