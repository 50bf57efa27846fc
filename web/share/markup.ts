/** The HTML that Share writes. It is built as elements, so that a teacher's words stay text. */

function tag(name: string, attributes: Record<string, string>, ...children: (Node | string)[]): Element {
  // Elements of an inert document load nothing, and are not upgraded.
  const element = document.implementation.createHTMLDocument().createElement(name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

/** In ASCII, since the page that it is pasted into may not be in UTF-8. */
function written(...elements: Element[]): string {
  const text = elements.map((element) => element.outerHTML).join("\n");
  return text.replace(/\P{ASCII}/gu, (symbol) => `&#${symbol.codePointAt(0)};`);
}

export function iframeSnippet(title: string, src: string, href: string, height: number): string {
  const allow = "fullscreen; clipboard-write";
  return written(
    tag("iframe", { src, title, width: "100%", height: String(height), frameborder: "0", allow, loading: "lazy" }),
    tag("p", {}, tag("a", { href }, `Open "${title}" on its own page`)),
  );
}

export function elementSnippet(title: string, src: string, link: string, href: string): string {
  return written(tag("script", { defer: "", src }), tag("neuroid-lab", { link }, tag("a", { href }, title)));
}

/** Within a script, these would end it or swallow its end. In strings, where they occur, the escape means the same. */
const withinScript = (code: string) => code.replace(/<(?=!--|\/?script)/gi, "\\u003c");

/** A page that holds the scene and the whole of Neuroid. */
export function selfContainedPage(title: string, scene: string): string {
  const script = (attributes: Record<string, string>, code: string) =>
    tag("script", attributes, withinScript(code)).outerHTML;
  const head = written(
    tag("meta", { charset: "utf-8" }),
    tag("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    tag("meta", { name: "color-scheme", content: "light dark" }),
    tag("title", {}, title),
  );
  return `<!doctype html>\n<html lang="en">\n${head}
<body>\n<noscript>This Neuroid widget needs JavaScript, which is turned off here.</noscript>
${script({ type: "application/json", id: "neuroid-scene" }, scene)}
<neuroid-file></neuroid-file>
${script({ id: "neuroid-file" }, `(${NEUROID_SCRIPT})();`)}\n</body>\n</html>\n`;
}
