/** Text on its way in. */

import isUtf8 from "isutf8";

const MAX_FILE_BYTES = 64 * 2 ** 20;

/** What a decoder puts in place of bytes that it cannot read. */
export const UNREADABLE = "\ufffd";

export function limitFileSize(file: File): void {
  if (file.size > MAX_FILE_BYTES) throw new Error(`${file.name} is larger than the limit of 64 MB.`);
}

/** Excel saves CSV in one of these two. */
export async function detectEncoding(file: File): Promise<string> {
  return isUtf8(new Uint8Array(await file.arrayBuffer())) ? "UTF-8" : "windows-1252";
}

/** A byte-order mark overrules the encoding. */
export function readText(file: File, encoding?: string): Promise<string> {
  return new Promise((resolve, reject) => {
    limitFileSize(file);
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Error(`${file.name} could not be read.`));
    reader.readAsText(file, encoding);
  });
}

/** With one kind of line ending, and without invisible marks or the fences of a Markdown code block. */
export function plainText(text: unknown): string {
  if (typeof text !== "string")
    throw new Error(`text cannot be ${text === null ? "null" : typeof text}: it must be a string.`);
  if (text.includes("\0"))
    throw new Error("This is not a text file. Save it as CSV, or copy its cells and paste them.");
  // biome-ignore lint/suspicious/noControlCharactersInRegex: old programs end a file with one.
  const visible = text.replace(/\r\n?/g, "\n").replace(/[\ufeff\u200b\x1a]/g, "");
  return visible.includes("```") ? visible.replace(/^```\w*$/gm, "") : visible;
}
