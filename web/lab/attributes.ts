/** Which of an element's attributes describe its scene. */

/** Global attributes that have no property of the same name. */
const GLOBAL = ["class", "is", "itemid", "itemprop", "itemref", "itemscope", "itemtype", "exportparts", "markdown"];

let globalNames: Set<string> | undefined;

/** Any plain word that HTML does not claim counts, so that a misspelt setting is reported and not ignored. */
export function isSceneAttribute(name: string): boolean {
  if (!globalNames) {
    globalNames = new Set(GLOBAL);
    for (const property in HTMLElement.prototype) globalNames.add(property.toLowerCase());
  }
  return /^[a-z]+$/.test(name) && !globalNames.has(name);
}

export function sceneAttributes(element: Element): Record<string, string> {
  const names = element.getAttributeNames().filter(isSceneAttribute);
  return Object.fromEntries(names.map((name) => [name, element.getAttribute(name) ?? ""]));
}
