/** What `import "neuroid"` gives in a browser, and the package's types everywhere. */

/// <reference lib="dom" preserve="true" />
/// <reference lib="es2022" preserve="true" />
/// <reference lib="esnext.disposable" preserve="true" />

import "./main";
import type { Neuroid as scriptInterface } from "./engine/neuroid";
import type { LabElement } from "./lab/lab-element";

export type * from "./engine/run";
export type { SweepPlan } from "./engine/sweep-plan";
export type { LabElement };

declare global {
  var Neuroid: typeof scriptInterface;

  interface HTMLElementTagNameMap {
    "neuroid-lab": LabElement;
  }
}

// The page may have loaded the script before, and its widgets belong to that copy.
const loaded: typeof scriptInterface = globalThis.Neuroid;

export { loaded as Neuroid };
