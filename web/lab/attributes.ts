/** Which of an element's attributes describe its scene. */

/** Global attributes for which some browser has no property of the same name. */
const GLOBAL =
  "class is itemid itemprop itemref itemscope itemtype exportparts markdown role popover anchor autocapitalize " +
  "autocorrect enterkeyhint writingsuggestions virtualkeyboardpolicy elementtiming";

let globalNames: Set<string> | undefined;

/** Any plain word that HTML does not claim counts, so that a misspelt setting is reported and not ignored. */
export function isSceneAttribute(name: string): boolean {
  if (!globalNames) {
    globalNames = new Set(GLOBAL.split(" "));
    for (const property in HTMLElement.prototype) globalNames.add(property.toLowerCase());
    // A property of every element, but no attribute of HTML's.
    globalNames.delete("dataset");
  }
  return /^[a-z]+$/.test(name) && !globalNames.has(name);
}

export function sceneAttributes(element: Element): Record<string, string> {
  const names = element.getAttributeNames().filter(isSceneAttribute);
  return Object.fromEntries(names.map((name) => [name, element.getAttribute(name) ?? ""]));
}

/** An author can correct these, and readers still find their work. */
const COSMETIC = ["heading", "note", "objective", "hints", "theme", "speed", "autoplay"];

function sceneText(element: Element): string {
  const attributes = Object.entries(sceneAttributes(element)).filter(([name]) => !COSMETIC.includes(name));
  return JSON.stringify(attributes.sort());
}

/** Text that is the same for this widget at every visit: its page, its scene, and its place among any that are alike. */
export function attributesAsSource(element: Element): string {
  const scene = sceneText(element);
  const alike = [...document.querySelectorAll(element.localName)].filter((other) => sceneText(other) === scene);
  return `${location.pathname} ${scene} ${alike.indexOf(element)}`;
}
