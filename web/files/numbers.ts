/** Numbers as people and spreadsheets write them. */

export type Decimal = "." | ",";

/** Thousands are grouped by the other mark, by spaces or by apostrophes; in India, in pairs. */
const spelling = (decimal: Decimal, group: string) =>
  new RegExp(
    `^[-+]?(?=\\${decimal}?\\d)(?:\\d*|[1-9]\\d{0,2}(?:[${group}\\s'’]\\d{2})*(?:[${group}\\s'’]\\d{3})+)` +
      `(?:\\${decimal}\\d*)?(?:e[-+]?\\d+)?$`,
    "i",
  );
const SPELLINGS = { ".": spelling(".", ","), ",": spelling(",", ".") };
/** Nearly every cell of a large file is one of these, and takes the short way. */
const PLAIN = { ".": /^-?\d+(?:\.\d+)?(?:e[-+]?\d+)?$/, ",": /^-?\d+(?:,\d+)?$/ };
const MISSING = /^(?:|na|n\/a|#n\/a|nan|<na>|nat|null|\?|\.|#[a-z0/]+[!?])$/i;

/** NaN unless the whole text is a number. Currency signs are dropped, and 50% is 0.5. */
export function readNumber(text: string, decimal: Decimal): number {
  if (PLAIN[decimal].test(text)) return Number(decimal === "." ? text : text.replace(",", "."));
  const bare = text
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/^="(.*)"$|^'(.*)$/, "$1$2")
    .replace(/^\((.*)\)$|^(.*\d)-$/, "-$1$2")
    .replace(/[−–]/g, "-")
    // Fortran's exponent.
    .replace(/(\.\d{1,20})D([-+]\d+)$/, "$1e$2")
    // A bound, or each place in a long run of spaces would be tried to its end.
    .replace(/\s{0,8}(?:\p{Sc}\s*|%$)/u, "");
  if (!SPELLINGS[decimal].test(bare)) return Number.NaN;
  const value = Number(bare.replace(decimal === "." ? /[,\s'’]/g : /[.\s'’]/g, "").replace(",", "."));
  return text.endsWith("%") ? Number((value / 100).toPrecision(15)) : value;
}

export function isNumber(text: string): boolean {
  return !Number.isNaN(readNumber(text, ".")) || !Number.isNaN(readNumber(text, ","));
}

export function isMissing(text: string): boolean {
  return text.length < 9 && MISSING.test(text);
}

/** The only mark with which the text is a number, or "either" if both give one, as in 1,234. */
export function decimalOf(text: string): Decimal | "either" | undefined {
  if (!/[.,]/.test(text)) return undefined;
  const [point, comma] = ([".", ","] as const).map((mark) => !Number.isNaN(readNumber(text, mark)));
  return point && comma ? "either" : point ? "." : comma ? "," : undefined;
}
