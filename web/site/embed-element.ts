/** `<neuroid-embed>`: one widget that fills an iframe and speaks to the page around it. */

import { LabElement } from "../lab/lab-element";
import { styleSheet } from "../lab/style-sheet";
import { fragment } from "./address";
import { obeyParent } from "./messages";

export class EmbedElement extends HTMLElement {
  readonly #lab = Object.assign(new LabElement(), { headingLevel: 1 });
  #requested = 0;

  connectedCallback(): void {
    document.adoptedStyleSheets = [styleSheet("html,body,neuroid-embed{display:block;height:100%;margin:0}")];
    this.#lab.toggleAttribute("data-fit", true);
    this.#lab.addEventListener("neuroid-ready", () => this.#requestHeight());
    const open = () =>
      this.#lab.open(fragment()).catch(() => {
        // The widget shows what is wrong with the link.
      });
    addEventListener("hashchange", open);
    void open();
    obeyParent(this.#lab);
    this.setAttribute("role", "main");
    this.replaceChildren(this.#lab);
    addEventListener("resize", () => this.#requestHeight());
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
