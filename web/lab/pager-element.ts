/** `<neuroid-pager>`: turns the pages into which a frame of fixed height breaks all that does not fit beside the stage. */

import { range } from "d3-array";
import { html, nothing, render } from "lit";
import { icon, iconButton } from "./icons";

/** The pages are the columns of `.rest`. In a narrow frame the stage comes before them, and `.body` is what moves. */
export class PagerElement extends HTMLElement {
  readonly #resizes = new ResizeObserver(() => this.#render());
  readonly #changes = new MutationObserver(() => this.#watch());
  #listening: AbortController | undefined;
  #body: HTMLElement | undefined;
  #rest: HTMLElement | undefined;

  connectedCallback(): void {
    this.#body = this.closest(".lab")?.querySelector<HTMLElement>(".body") ?? undefined;
    this.#rest = this.#body?.querySelector<HTMLElement>(".rest") ?? undefined;
    if (!this.#body || !this.#rest) return;
    this.#listening = new AbortController();
    const options = { signal: this.#listening.signal, capture: true };
    // The browser scrolls just far enough to show what takes the focus, which is seldom a whole page.
    this.#body.addEventListener("focusin", ({ target }) => this.#reveal(target as Element), options);
    this.#body.addEventListener("scroll", () => this.#render(), options);
    this.#changes.observe(this.#rest, { childList: true });
    this.#watch();
  }

  disconnectedCallback(): void {
    this.#listening?.abort();
    this.#resizes.disconnect();
    this.#changes.disconnect();
  }

  #watch(): void {
    this.#resizes.disconnect();
    for (const element of this.#rest ? [this.#rest, ...this.#rest.children] : []) this.#resizes.observe(element);
  }

  #measure() {
    if (!this.#body || !this.#rest) return undefined;
    const { overflowX, columnGap } = getComputedStyle(this.#rest);
    const book = overflowX === "visible" ? this.#body : this.#rest;
    const stride = book.clientWidth + Number.parseFloat(columnGap);
    const { left, width } = book.getBoundingClientRect();
    const pageOf = (box: DOMRect) =>
      Math.floor((((box.left + box.width / 2 - left) * book.offsetWidth) / width + book.scrollLeft) / stride);
    return { book, stride, pageOf, count: Math.ceil(book.scrollWidth / stride) };
  }

  #reveal(element: Element): void {
    const [pages, box] = [this.#measure(), element.getClientRects()[0]];
    if (pages?.book.contains(element) && box && !element.closest("dialog")) {
      pages.book.scrollLeft = pages.pageOf(box) * pages.stride;
    }
  }

  #render(): void {
    const pages = this.#measure();
    if (!pages || !(pages.count > 1)) {
      render(nothing, this);
      return;
    }
    const { book, stride, pageOf, count } = pages;
    const page = Math.round(book.scrollLeft / stride);
    const turnTo = (page: number) => book.scrollTo(page * stride, 0);
    if (Math.abs(book.scrollLeft - page * stride) > 1) turnTo(page);
    const next = (page + 1) % count;
    const sections = [...book.querySelectorAll<HTMLElement>("[data-page]")];
    const name = sections.find((it) => [...it.getClientRects()].some((box) => pageOf(box) === next))?.dataset.page;
    const dots = range(count).map((index) => html`<i class=${index === page ? "here" : ""}></i>`);
    render(
      html`${iconButton("previous", "Previous page", () => turnTo(page - 1), page > 0)}
        <span role="img" aria-label="Page ${page + 1} of ${count}">${count > 8 ? `${page + 1} / ${count}` : dots}</span>
        <button aria-label="Next page: ${name ?? "More"}" @click=${() => turnTo(next)}>${name ?? "More"}${icon("next")}</button>`,
      this,
    );
  }
}
