/** Which parts of a widget its presentation shows and locks. A name is a part, a setting's key or `panel.<id>`. */

import { namesIn, type Presentation } from "../engine/presentation";

export const PARTS = {
  header: "Heading, undo and full screen",
  share: "Share",
  presets: "Presets",
  status: "Status sentence",
  transport: "Play and timeline",
  tools: "Tools",
  studies: "Sweep and compare",
  inspector: "Inspector",
  explanation: "Explanation",
  playground: "Open in the playground",
  companions: "All side panels",
  settings: "All settings",
};

/** Without regard to whether the name itself is listed. */
export function isUsuallyShown(presentation: Presentation, name: string): boolean {
  const { controls = "full", challenge, hints } = presentation;
  if (!(name in PARTS)) return isShown(presentation, name.startsWith("panel.") ? "companions" : "settings");
  if (name === "status" || name === "companions" || name === "playground") return true;
  if (name === "transport") return controls !== "none";
  // A preset could solve a challenge at a click, and the explanation could give it away.
  if (challenge && (name === "presets" || (name === "explanation" && !hints))) return false;
  return controls === "full";
}

export function isShown(presentation: Presentation, name: string): boolean {
  // A preset would replace what is locked.
  if (name === "presets" && presentation.locked) return false;
  if (namesIn(presentation.with).includes(name)) return true;
  return !namesIn(presentation.without).includes(name) && isUsuallyShown(presentation, name);
}

export function isLocked({ locked }: Presentation, name: string): boolean {
  const group = name.startsWith("panel.") ? "tools" : name in PARTS ? name : "settings";
  return namesIn(locked).some((locked) => locked === name || locked === group);
}
