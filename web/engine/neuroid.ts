/** The global `Neuroid`. */

import { parsePatterns } from "../files/patterns/patterns";
import { parseTable } from "../files/tables/table";
import type { Setting } from "../generated/protocol";
import { bulk, type Values } from "./edit";
import { Run } from "./run";
import "./trap";
import { allExperiments, Core, ready, Scene } from "./wasm";

function describe({ key, label, help, kind }: Setting) {
  return {
    key,
    label,
    help,
    default: structuredClone(kind.default),
    ...((kind.type === "whole" || kind.type === "real") && { min: kind.min, max: kind.max }),
    ...(kind.type === "choice" && { choices: kind.choices.map(([id]) => id) }),
  };
}

export const Neuroid = {
  get ready(): Promise<void> {
    return ready();
  },

  experiments() {
    return allExperiments().map(({ id, title, presets, settings }) => ({
      id,
      title,
      presets: presets.map((preset) => preset.id),
      settings: settings.map(describe),
    }));
  },

  /** Takes a link, a scene, or the text of a scene file. */
  open(source: string | Values): Run {
    allExperiments();
    const core = Core.open(Scene.read(bulk(source)), false);
    try {
      core.finish();
    } catch (error) {
      core.free();
      throw error;
    }
    return new Run(core);
  },

  parsePatterns,
  parseTable,
};
