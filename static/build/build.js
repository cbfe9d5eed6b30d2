// Builds static/dist. With --clean, the files of earlier builds are removed at once.

import { finish, takeTurn } from "./dist.js";
import { buildPages } from "./pages.js";

await takeTurn();
const { assets, imports } = await buildPages({});
finish({ assets, imports }, process.argv.includes("--clean"));
