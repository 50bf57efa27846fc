/** The preview of a net: its size, and some links spelled out, so that their direction can be checked. */

import { html, nothing } from "lit";
import { flag } from "../../lab/fields";
import { messageOf } from "../../lab/problem";
import type { Preview, Shown } from "../preview";
import { counted, listed } from "../words";
import { type Net, readNet, transposed } from "./net";

const SHOWN_LINKS = 5;
const USE = "Use this net";

export class NetPreview implements Preview {
  readonly #redraw: () => void;
  #net: Net | undefined;
  #problem: string | undefined;
  #isReversed = false;

  constructor(text: string, redraw: () => void) {
    this.#redraw = redraw;
    try {
      this.#net = readNet(text, { isPreviewed: true });
    } catch (error) {
      this.#problem = messageOf(error);
    }
  }

  show(): Shown {
    const net = this.#net;
    if (!net) return { body: nothing, problem: this.#problem, offers: [{ label: USE }] };
    const weights = this.#isReversed ? transposed(net.weights) : net.weights;
    const names = net.names ?? weights.map((_, unit) => String(unit + 1));
    const links: unknown[] = [];
    let linkCount = 0;
    for (const [to, row] of weights.entries()) {
      for (const [from, weight] of row.entries()) {
        if (weight !== 0 && ++linkCount <= SHOWN_LINKS)
          links.push(html`<tr><td>${names[from]}</td><td>${names[to]}</td><td>${weight}</td></tr>`);
      }
    }
    const reverse = (isReversed: boolean) => {
      this.#isReversed = isReversed;
      this.#redraw();
    };
    const notes = [
      `${net.form === "matrix" ? "A matrix" : "An edge list"} of ${counted(names.length, "unit")} and ${counted(linkCount, "link")}.`,
    ];
    if (net.names) notes.push(`The units are ${listed(net.names)}.`);
    if (net.repeats > 0) notes.push(`The weights of ${counted(net.repeats, "repeated link")} are added up.`);
    const body = html`<div class="columns" role="group" aria-label="First links" tabindex="0"><table>
        <thead><tr><th scope="col">From</th><th scope="col">To</th><th scope="col">Weight</th></tr></thead>
        <tbody>${links}</tbody>
      </table></div>
      <p role="status">${notes.join(" ")}</p>`;
    const edit = () => ({ act: "paste", value: { weights, names: net.names } });
    return { options: flag("Reverse all links", this.#isReversed, reverse), body, offers: [{ label: USE, edit }] };
  }
}
