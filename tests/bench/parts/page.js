/** Every experiment at three sizes, on the site. */

import { useWidget } from "../widget.js";

export { aims } from "../widget.js";
export default (isWanted) => useWidget("", isWanted);
