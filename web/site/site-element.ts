/** `<neuroid-site>`: the page around one widget. */

import { html, nothing, render } from "lit";
import { themeProperties, themes } from "../draw/colours";
import { ready } from "../engine/wasm";
import { LabElement, prefersDark } from "../lab/lab-element";
import { styleSheet } from "../lab/style-sheet";
import { scriptAddress } from "../share/addresses";
import { FIRST_LINK } from "./address";
import { Gallery } from "./gallery";
import { SiteHistory } from "./history";
import { MyWork } from "./my-work";
import myWorkStyles from "./my-work.css";
import styles from "./site.css";

export class SiteElement extends HTMLElement {
  readonly #lab = Object.assign(new LabElement(), { headingLevel: 1 });
  #gallery: Gallery | undefined;

  connectedCallback(): void {
    // It holds the message that is shown while the script loads.
    this.replaceChildren();
    document.adoptedStyleSheets = [styleSheet(styles, myWorkStyles)];
    prefersDark.addEventListener("change", () => this.#render());
    const showTitle = () => {
      const { session } = this.#lab;
      if (session) document.title = `${session.presentation.heading ?? session.experiment.title} · Neuroid`;
    };
    this.#lab.addEventListener("neuroid-ready", showTitle);
    this.#lab.addEventListener("neuroid-change", showTitle);
    const history = new SiteHistory(this.#lab);
    // The browser itself would do nothing with a link to the address that is already open.
    this.addEventListener("click", (event) => {
      const address = (event.target as Element).closest("a[href^='#']")?.getAttribute("href");
      if (!address || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      history.go(address);
      scrollTo(0, 0);
    });
    this.#render();
    // The gallery comes after the widget, so that it neither shows in the widget's place nor delays its first picture.
    void Promise.allSettled([this.#lab.ready])
      .then(ready)
      .then(() => new Promise((resolve) => setTimeout(resolve)))
      .then(
        () => this.#showGallery(),
        () => {
          // Without wasm there is nothing to show, and the widget says why.
        },
      );
  }

  #showGallery(): void {
    const gallery = new Gallery();
    this.#gallery = gallery;
    this.#render();
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        observer.disconnect();
        void gallery.paintCovers(() => this.#render());
      },
      { rootMargin: "150px" },
    );
    for (const element of this.querySelectorAll(".gallery")) observer.observe(element);
  }

  #render(): void {
    const theme = themes[prefersDark.matches ? "dark" : "light"];
    document.documentElement.style.cssText = themeProperties(theme);
    const visitGallery = () => {
      const heading = this.querySelector("h2");
      heading?.scrollIntoView();
      heading?.focus();
    };
    const showMyWork = () => {
      this.#lab.session?.autosave.saveNow();
      new MyWork(this);
    };
    render(
      html`<header class="masthead">
          <a href=${FIRST_LINK}>${scriptAddress ? html`<img src="icon.svg" alt="" width="22" height="22">` : nothing}Neuroid</a>
          <span>Neural networks as dynamical systems</span>
          ${scriptAddress ? html`<a class="course" href="course/index.html">Course</a>` : nothing}
          <button @click=${showMyWork}>My work</button>
          <button @click=${visitGallery}>Experiments ↓</button>
        </header>
        <main>
          ${this.#lab}
          ${this.#gallery ? html`<div class="gallery"><h2 tabindex="-1">All experiments</h2>${this.#gallery.render(theme)}</div>` : nothing}
        </main>
        ${this.#gallery ? html`<footer>Everything is computed in your browser, and nothing leaves it. Neuroid is free software, under the MIT or Apache-2.0 licence.</footer>` : nothing}`,
      this,
    );
  }
}
