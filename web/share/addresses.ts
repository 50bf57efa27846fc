/** Where the site and the embed page are. */

export type Page = "index" | "embed";

const script = document.currentScript instanceof HTMLScriptElement ? document.currentScript : undefined;

/** Undefined once a bundler or an HTML file has taken the script in, which Pandoc does as a `data:` address. */
export const scriptAddress = script?.src.replace(/^(data|blob):.*/s, "") || undefined;

/** The pages lie beside the script, unless the host page says otherwise. A self-contained file is its own site. */
export function address(page: Page, link: string): string | undefined {
  const site = document.querySelector<HTMLMetaElement>("meta[name=neuroid-site]")?.content;
  if (site) return new URL(`${site.replace(/\/?$/, "/")}${page}.html${link}`, document.baseURI).href;
  if (scriptAddress) return new URL(`${page}.html${link}`, scriptAddress).href;
  const isFile = script?.id === "neuroid-file" && /^(https?|file):/.test(location.href);
  return isFile ? new URL(`?${page}${link}`, location.href).href : undefined;
}
