/** Saving and copying, neither of which a sandboxed frame may do. */

/** Returns whether the download is sure to have started: a sandboxed frame drops it without a sign. */
export function download(name: string, content: string | Blob, type: string): boolean {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  // A page is sandboxed by a header too, which leaves it without an origin.
  return window.parent === window && (window.origin !== "null" || location.protocol === "file:");
}

const TYPES: Record<string, string> = {
  csv: "text/csv",
  svg: "image/svg+xml",
  html: "text/html",
  json: "application/json",
};

/** Returns what to tell the user. Unless the download is sure, `reveal` must show the text in a field, which is then selected. */
export function saveText(name: string, text: string, reveal: () => HTMLTextAreaElement | null): string {
  const type = TYPES[name.split(".").pop() ?? ""] ?? "text/plain";
  // Without the mark, spreadsheets misread names that are not ASCII.
  const mark = type === "text/csv" && /\P{ASCII}/u.test(text) ? "\ufeff" : "";
  if (download(name, mark + text, type)) return "";
  select(reveal());
  return `If no download started, copy the selected text into a file named ${name}.`;
}

function select(field: HTMLTextAreaElement | null): void {
  field?.focus();
  field?.select();
  field?.scrollTo(0, 0);
}

/** Selects a field and copies its text. Returns what to tell the user. */
export async function copy(field: HTMLTextAreaElement | null, noun: string): Promise<string> {
  select(field);
  try {
    await navigator.clipboard.writeText(field?.value ?? "");
    return `Copied the ${noun}.`;
  } catch {
    return `This page may not use the clipboard. The ${noun} is selected, for you to copy.`;
  }
}
