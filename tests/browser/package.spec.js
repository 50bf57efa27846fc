import { readdirSync } from "node:fs";
import { output } from "../install/outside.js";
import { testPackage } from "../install/package-tests.js";

testPackage(async (folder) => {
  // The build that the other tests are using must not be made again.
  await output(".", "npm", "pack", "--ignore-scripts", "--pack-destination", folder);
  // Everything is bundled, so the package needs no registry. Libraries belong in devDependencies.
  return ["--offline", `./${readdirSync(folder).find((file) => file.endsWith(".tgz"))}`];
});
