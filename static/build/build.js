// Builds static/dist. With --clean, the files of earlier builds are removed at once.

import fs from "node:fs";
import { ROOT, finish, keep, publishHashed, takeTurn } from "./dist.js";
import { buildInterpreter } from "./interpreter.js";
import { licences } from "./licences.js";
import { buildPages } from "./pages.js";

await takeTurn();
const interpreter = await buildInterpreter();
const { assets, imports, inputs } = await buildPages(interpreter.files);
const notices = Buffer.from(licences([...interpreter.inputs, ...inputs]));
assets["licences.txt"] = await publishHashed("/static/licences.txt", notices);
// `etude check` runs this to find faults in maths, where there may be no Node.
keep("katex.min.js", fs.readFileSync(`${ROOT}/node_modules/katex/dist/katex.min.js`));
finish({ assets, imports }, process.argv.includes("--clean"));
