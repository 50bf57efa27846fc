/** The one wasm instance of a page. */

import initialise, { themes as readThemes } from "../generated/neuroid-wasm";
import type { Experiment, Theme } from "../generated/protocol";

export { Run as Core, SavedScene, Scene } from "../generated/neuroid-wasm";

let loading: Promise<void> | undefined;
let themes: Theme[] | undefined;

async function load(): Promise<void> {
  const text = atob(PACKED_WASM);
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
  try {
    const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    await initialise({ module_or_path: await new Response(unpacked).arrayBuffer() });
  } catch (cause) {
    throw new Error(
      "Neuroid could not start WebAssembly. It needs a current browser (Safari 16.4 or later), and a page whose " +
        "content security policy allows 'wasm-unsafe-eval'.",
      { cause },
    );
  }
  themes = readThemes();
}

export function ready(): Promise<void> {
  loading ??= load();
  return loading;
}

export function allThemes(): Theme[] {
  if (!themes) throw new Error("Neuroid is still loading: await Neuroid.ready first.");
  return themes;
}

export function allExperiments(): Experiment[] {
  return allThemes().flatMap((theme) => theme.experiments);
}

export function experiment(id: string): Experiment {
  const found = allExperiments().find((experiment) => experiment.id === id);
  if (!found) throw new Error(`There is no experiment called "${id}".`);
  return found;
}
