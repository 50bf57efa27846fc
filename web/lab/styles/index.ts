import files from "../../files/files.css";
import share from "../../share/share.css";
import { styleSheet } from "../style-sheet";
import challenge from "./challenge.css";
import fit from "./fit.css";
import header from "./header.css";
import inputs from "./inputs.css";
import layout from "./layout.css";
import media from "./media.css";
import panels from "./panels.css";
import prose from "./prose.css";
import studies from "./studies.css";

let sheet: CSSStyleSheet | undefined;

/** All widgets share it. The order matters: of two equal rules, the later one holds. */
export function labSheet(): CSSStyleSheet {
  sheet ??= styleSheet(inputs, panels, files, layout, header, prose, studies, challenge, share, fit, media);
  return sheet;
}
