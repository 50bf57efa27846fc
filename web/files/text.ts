/** Text on its way in. */

const LARGEST_FILE = 64 * 2 ** 20;

/** In UTF-8, unless a byte-order mark says otherwise. */
export function readText(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    if (file.size > LARGEST_FILE) throw new Error(`${file.name} is larger than the limit of 64 MB.`);
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Error(`${file.name} could not be read.`));
    reader.readAsText(file);
  });
}

/** With one kind of line ending, and without invisible marks or the fences of a Markdown code block. */
export function plainText(text: unknown): string {
  if (typeof text !== "string")
    throw new Error(`text cannot be ${text === null ? "null" : typeof text}: it must be a string.`);
  if (text.includes("\0"))
    throw new Error("This is not a text file. Save it as CSV, or copy its cells and paste them.");
  // biome-ignore lint/suspicious/noControlCharactersInRegex: old programs end a file with one.
  return text.replace(/\r\n?/g, "\n").replace(/[\ufeff\u200b\x1a]|^```\w*$/gm, "");
}
