/**
 * Turns ARFF, Markdown, bracketed lists and commented text into bare rows. What is not a row is blanked, not removed,
 * so that messages name the file's own lines.
 */

import { isMissing } from "../numbers";

export interface BareText {
  text: string;
  commentCount: number;
  /** The last comments above the table, which may name the columns. */
  lastComments: string[];
  /** The columns, where the form declares them. */
  names?: string[];
  /** Whether the form has commas only between cells, as programming languages have. */
  isCode: boolean;
}

/** Within the table a comment needs a space after its mark, because `#3` and `#N/A` can be cells. */
const INNER_COMMENT = /^ {0,8}(?:#+|%+|\/\/)(?: .*)?$/gm;
/** After anything but numbers, a `#` may be part of a name. */
const COMMENT_AFTER_NUMBERS = /^([-+.,;\de \t]*\d)[ \t]{1,40}# .*$/gm;
const OPENING_BLOCK_COMMENT = /^\s*\/\*[\s\S]*?\*\//;
/** A name that is too long for its column goes on in a second line. */
const MAX_HEADER_COMMENTS = 2;
/** The line under a Markdown header, or a frame as databases print it. */
const RULE = /^(?=[-|+: ]{0,40}(?:---|===|:--|--:|-\|-| - \|))[-=+|: ]+$/gm;
const LIST_START = /^\s*(?:[\w.]{1,80} ?(?:=|<-) ?)?(?:[\w.]{1,80}\(\s?)?\[[\s[]*[-+−]?\.?\d/;

const blanked = (text: string) => text.replace(/[^\n]+/g, "");

function refuseOtherForms(text: string): void {
  const start = text.slice(0, 1000).trimStart();
  if (/^<(!doctype|html|table|\?xml)/i.test(start))
    throw new Error("This is a web page or XML, not a table of text. Copy its cells and paste them.");
  if (/^(\[\s*)?\{\s*"/.test(start)) throw new Error("This is JSON with named fields. Save it as CSV.");
  if (/^[-+]?[\d.]+ \d+:-?[\d.]+ \d+:-?\d*\.\d/.test(start))
    throw new Error("This is LIBSVM's sparse form. Save it in full, as CSV.");
  if (/^ {0,8}1\.0e[-+]\d+ \*$/m.test(start))
    throw new Error("This is MATLAB's printout, rounded and with a common factor. Write the matrix with writematrix.");
}

function fromArff(text: string): BareText | undefined {
  const data = /^[ \t]{0,8}@data\b.*/im.exec(text);
  const head = text.slice(0, data ? data.index + data[0].length : 0);
  const attributes = [...head.matchAll(/^[ \t]{0,8}@attribute[ \t]+(?:'([^'\n]*)'|"([^"\n]*)"|([^\s{]+))/gim)];
  if (attributes.length === 0) return undefined;
  const body = text.slice(head.length).replace(/^[ \t]{0,8}%.*/gm, "");
  if (body.trimStart().startsWith("{")) throw new Error("This is a sparse ARFF file. Save it in full, or as CSV.");
  const doubleQuoted = (_: string, before: string, label: string) =>
    `${before}"${label.replace(/\\(.)/g, "$1").replaceAll('"', '""')}"`;
  return {
    text: blanked(head) + body.replace(/(^|[,\t]) {0,8}'((?:[^'\\\n]|\\.){0,1000})'/gm, doubleQuoted),
    commentCount: 0,
    lastComments: [],
    names: attributes.map(([, single, double, bare]) => single ?? double ?? bare ?? ""),
    isCode: true,
  };
}

/** The rows of a matrix as Python, numpy or MATLAB write it. What stands outside the brackets is a name or a call. */
function fromBrackets(text: string): string | undefined {
  if (!LIST_START.test(text.slice(0, 1000))) return undefined;
  const first = text.indexOf("[");
  const last = text.lastIndexOf("]");
  if (last < first || /\d\s/.test(text.slice(last, last + 1000))) return undefined;
  const written = text.slice(first + 1, last);
  if (/^ {0,40}\.\.\.,?$/m.test(written))
    throw new Error('This printout has "..." in place of most of its rows. Write the array with numpy.savetxt.');
  // In MATLAB, three dots continue a line.
  const inner = written.replaceAll("...\n", " ");
  let rows = inner.split(/;[ \t]*\n?|\n/);
  if (inner.includes("[")) {
    const lists = inner.split("[").slice(1);
    rows = lists.map((list) => (list.split("]")[0] ?? "").replaceAll("\n", " "));
  }
  return blanked(text.slice(0, first)) + rows.map((row) => row.replace(/[,\s]+/g, " ").trim()).join("\n");
}

/** MATLAB's rows end in a semicolon, which then separates nothing. */
function withoutRowEnds(text: string): string {
  const start = text.slice(0, 2 ** 16);
  const onlyEndsRows = /\d;$/m.test(start) && !/;[ \t]*\S/.test(start);
  return onlyEndsRows ? text.replace(/;[ \t]*$/gm, "") : text;
}

function withoutComments(text: string): BareText {
  const block = OPENING_BLOCK_COMMENT.exec(text)?.[0] ?? "";
  let commentCount = block ? block.trim().split("\n").length : 0;
  const lastComments: string[] = [];
  let start = block.length;
  while (start < text.length) {
    const lineBreak = text.indexOf("\n", start);
    const end = lineBreak < 0 ? text.length : lineBreak;
    const line = text.slice(start, end).trim();
    const isComment = /^([#%]|\/\/)/.test(line) && (line === "#" || !isMissing(line.split(/[,;\t]/, 1)[0] ?? ""));
    if (line && !isComment) break;
    if (isComment) commentCount++;
    if (/[\p{L}\d]/u.test(line)) lastComments.push(text.slice(start, end));
    if (lastComments.length > MAX_HEADER_COMMENTS) lastComments.shift();
    start = end + 1;
  }
  let body = text.slice(start);
  if (/[#%/]/.test(body)) {
    body = body.replace(INNER_COMMENT, () => {
      commentCount++;
      return "";
    });
  }
  if (body.includes("# ")) body = body.replace(COMMENT_AFTER_NUMBERS, "$1");
  return { text: blanked(text.slice(0, start)) + body, commentCount, lastComments, isCode: false };
}

export function bareText(text: string): BareText {
  refuseOtherForms(text);
  const arff = text.includes("@") ? fromArff(text) : undefined;
  if (arff) return arff;
  const bare = withoutComments(text);
  const listed = fromBrackets(bare.text);
  if (listed !== undefined) return { ...bare, text: listed, isCode: true };
  const hasRules = /--|==|\|/.test(bare.text.slice(0, 2 ** 16));
  return { ...bare, text: withoutRowEnds(hasRules ? bare.text.replace(RULE, "") : bare.text) };
}
