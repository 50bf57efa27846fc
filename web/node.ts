/** What `import "neuroid"` gives in Node: the script interface without the elements. */

import { Neuroid } from "./engine/neuroid";

globalThis.Neuroid = Neuroid;

export { Neuroid };
