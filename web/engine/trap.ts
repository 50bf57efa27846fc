/** Once the wasm has trapped, its memory cannot be trusted. Every later call is refused, and the widgets are told. */

import { Core, SavedScene, Scene } from "./wasm";

export const TRAPPED =
  "Neuroid has stopped after an internal error, or has run out of memory. Reload the page to go on.";

/** Dispatches `trap`, once. */
export const traps = new EventTarget();
export let hasTrapped = false;

function guarded(call: (...parameters: unknown[]) => unknown) {
  return function (this: unknown, ...parameters: unknown[]): unknown {
    if (hasTrapped) throw new Error(TRAPPED);
    try {
      return call.apply(this, parameters);
    } catch (cause) {
      // The lab's own refusals are plain errors. A RangeError is an overflowing stack or a failed allocation.
      if (!(cause instanceof WebAssembly.RuntimeError || cause instanceof RangeError)) throw cause;
      hasTrapped = true;
      queueMicrotask(() => traps.dispatchEvent(new Event("trap")));
      throw new Error(TRAPPED, { cause });
    }
  };
}

for (const owner of [Core, Core.prototype, Scene, Scene.prototype, SavedScene.prototype]) {
  for (const name of Object.getOwnPropertyNames(owner).filter((name) => name !== "constructor")) {
    const member = Reflect.get(owner, name);
    if (typeof member === "function") Reflect.set(owner, name, guarded(member));
  }
}
