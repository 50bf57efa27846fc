/** `<neuroid-file>`: the body of a self-contained HTML file. With `?index` or `?embed` the file is that page instead. */

import { html, render } from "lit";
import { LabElement } from "../lab/lab-element";
import { styleSheet } from "../lab/style-sheet";

export class FileElement extends HTMLElement {
  connectedCallback(): void {
    if (location.search === "?index") render(html`<neuroid-site></neuroid-site>`, this);
    else if (location.search === "?embed") this.replaceWith(document.createElement("neuroid-embed"));
    else this.#showScene();
  }

  #showScene(): void {
    document.adoptedStyleSheets = [styleSheet("body{max-width:1280px;margin:12px auto}")];
    const lab = Object.assign(new LabElement(), { headingLevel: 1 });
    lab.open(document.getElementById("neuroid-scene")?.textContent ?? "").catch(() => {
      // The widget shows what is wrong with the scene.
    });
    render(html`<main>${lab}</main>`, this);
  }
}
