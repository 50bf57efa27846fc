/** Every experiment with a real picture of it, grouped by theme. */

import { html, nothing, type TemplateResult } from "lit";
import type { Theme } from "../draw/colours";
import type { Drawing } from "../draw/space-element";
import { allExperiments, allThemes, Scene } from "../engine/wasm";
import type { Experiment, Space, View } from "../generated/protocol";
import { Player } from "../play/player";

/** A cover is too small for words. */
function withoutText(space: Space): Space {
  const marks = space.marks
    .filter((mark) => mark.kind !== "label")
    .map((mark) => ("labels" in mark ? { ...mark, labels: [] } : mark));
  return { ...space, marks, x: { ...space.x, label: null }, y: { ...space.y, label: null } };
}

export class Gallery {
  readonly #covers = new Map<string, Space>();

  /** Runs each experiment to its cover, one at a time and in slices, so that the page above keeps playing. */
  async paintCovers(redraw: () => void): Promise<void> {
    for (const { id, cover } of allExperiments()) {
      const player = new Player(Scene.read({ experiment: id, preset: cover[0], step: cover[1] }), () => {});
      await player.caughtUp();
      while (player.core.refine()) await new Promise((resolve) => setTimeout(resolve));
      const stage = (player.core.view(null) as View).display.panels[0]?.body;
      player.run.close();
      if (stage?.kind !== "space") continue;
      this.#covers.set(id, withoutText(stage));
      redraw();
    }
  }

  render(theme: Theme): TemplateResult[] {
    const card = ({ id, title, prose, cover }: Experiment) => {
      const space = this.#covers.get(id);
      return html`<li><a href="#${id}?preset=${cover[0]}">
        <span class="cover">${space ? html`<neuroid-space .drawing=${{ space, theme } satisfies Drawing}></neuroid-space>` : nothing}</span>
        <strong>${title}</strong>${prose.question}
      </a></li>`;
    };
    return allThemes().map(
      ({ title, experiments }) => html`<section><h3>${title}</h3><ul>${experiments.map(card)}</ul></section>`,
    );
  }
}
