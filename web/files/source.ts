/** From a file to the text or the picture that a preview reads. */

import { isNetpbm } from "./netpbm";
import { type Picture, readPicture } from "./picture";
import { detectEncoding, limitFileSize, readText } from "./text";
import { readWorkbook, type Sheet } from "./workbook";

export type Source =
  | { type: "text"; name: string; text: string; encoding?: string; hasOtherReadings: boolean }
  | { type: "workbook"; name: string; sheets: Sheet[] }
  | { type: "picture"; name: string; picture: Picture };

const PICTURE_SIDE = 1024;
const BYTE_ORDER_MARKS = ["\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"];
const ZIP = "PK\x03\x04";
/** The first bytes of files that people try, and that cannot be read. */
const OTHER_FORMS: [start: string, form: string, advice: string][] = [
  ["\xd0\xcf\x11\xe0", "an old Excel workbook, or one with a password", "Save it as .xlsx without one, or as CSV."],
  ["\x1f\x8b", "packed with gzip", "Unpack it first."],
  ["%PDF", "a PDF document", "Copy its table and paste it."],
  ["\x93NUMPY", "a binary numpy array", "Write it with numpy.savetxt."],
  ["MATLAB ", "a binary MATLAB file", "Write it with writematrix."],
  ["\x89HDF", "an HDF5 file", "Save it as CSV."],
  ["PAR1", "a Parquet file", "Save it as CSV."],
];

export async function readSource(file: File, signal: AbortSignal, encoding?: string): Promise<Source> {
  const { name } = file;
  limitFileSize(file);
  const start = String.fromCharCode(...new Uint8Array(await file.slice(0, 256).arrayBuffer()));
  if (start.startsWith(ZIP)) return { type: "workbook", name, sheets: await readWorkbook(file, signal) };
  // Systems take Golly's .rle for an old kind of bitmap.
  if (isNetpbm(start) || (file.type.startsWith("image/") && !/\.rle$/i.test(name)))
    return { type: "picture", name, picture: await readPicture(file, PICTURE_SIDE) };
  for (const [signature, form, advice] of OTHER_FORMS) {
    if (start.startsWith(signature)) throw new Error(`${name} is ${form}. ${advice}`);
  }
  encoding ??= await detectEncoding(file);
  const text = await readText(file, encoding);
  // Plain ASCII is the same in every encoding, and a byte-order mark allows only one.
  const hasOtherReadings = /[\u0080-\uffff]/.test(text) && !BYTE_ORDER_MARKS.some((mark) => start.startsWith(mark));
  return { type: "text", name, text, encoding, hasOtherReadings };
}
