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
