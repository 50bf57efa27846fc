import { GIT_URL } from "./outside.js";
import { testPackage } from "./package-tests.js";

testPackage(() => [`git+${GIT_URL}`]);
