/** The element's commands and events, by `postMessage`, for the page around an iframe. */

import type { Run } from "../engine/run";
import { EVENTS } from "../lab/events";
import type { LabElement } from "../lab/lab-element";
import { messageOf } from "../lab/problem";

const OF_WIDGET = ["play", "pause", "set", "open"] as const;
const OF_RUN = [
  "step",
  "seek",
  "restart",
  "undo",
  "redo",
  "get",
  "read",
  "panels",
  "table",
  "status",
  "challenge",
  "link",
  "scene",
] as const;
const COMMANDS = [...OF_WIDGET, ...OF_RUN, "listen"];

/** Only the parent is heard, and it is told nothing until it asks. */
export function obeyParent(lab: LabElement): void {
  let listener: string | undefined;
  for (const event of EVENTS) {
    lab.addEventListener(`neuroid-${event}`, ({ detail }) => {
      if (listener) parent.postMessage({ neuroid: "event", event, detail }, listener);
    });
  }

  async function obey(command: unknown, args: unknown, origin: string): Promise<unknown> {
    if (!COMMANDS.includes(command as string)) {
      throw new Error(
        `There is no command called "${String(command).slice(0, 60)}". Choose from: ${COMMANDS.join(", ")}.`,
      );
    }
    if (!Array.isArray(args)) throw new Error("args must be a list.");
    if (command === "listen") listener = origin;
    const ofWidget = OF_WIDGET.find((name) => name === command);
    if (ofWidget) return Reflect.apply(lab[ofWidget], lab, args);
    // A run outlasts a bad link.
    await lab.ready.catch((error) => lab.run ?? Promise.reject(error));
    return Reflect.apply((lab.run as Run)[OF_RUN.find((name) => name === command) ?? "status"], lab.run, args);
  }

  // One after another, so that replies come in the order of their commands.
  let queue = Promise.resolve();
  addEventListener("message", ({ data, source, origin }) => {
    if (source !== parent || source === window) return;
    // reveal.js says this when it leaves the slide.
    if (data === "slide:stop") lab.pause().catch(() => {});
    if (data?.neuroid === undefined) return;
    // A page on disk or in a sandbox has no origin that could be named.
    const target = /^https?:/.test(origin) ? origin : "*";
    const reply = (outcome: object) => parent.postMessage({ neuroid: "reply", id: data.id, ...outcome }, target);
    queue = queue
      .then(() => obey(data.neuroid, data.args ?? [], target))
      .then((result) => reply({ result }))
      .catch((error) => reply({ error: messageOf(error) }));
  });
}
