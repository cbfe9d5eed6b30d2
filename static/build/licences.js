// Gathers the full licence of everything that the built assets hold.

import fs from "node:fs";
import path from "node:path";
import { ROOT } from "./dist.js";

// Pyodide's npm package comes with no licence, neither its own nor those of what it is built from.
const KEPT_HERE = path.join(import.meta.dirname, "licences");
const RULE = "=".repeat(80);

/** @param {string[]} inputs The files that went into the bundles. */
export function licences(inputs) {
  const folders = inputs.map((input) => input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0]);
  const packages = [...new Set(folders)].filter((folder) => folder !== undefined).sort();
  return packages.flatMap(licencesOf).join("\n");
}

/** @param {string} folder */
function licencesOf(folder) {
  const about = path.join(ROOT, folder, "package.json");
  const { name, version } = JSON.parse(fs.readFileSync(about, "utf8"));
  const texts = (/** @type {string} */ from, /** @type {RegExp} */ pattern) =>
    (fs.existsSync(from) ? fs.readdirSync(from) : [])
      .filter((file) => pattern.test(file))
      .map((file) => {
        const text = fs.readFileSync(path.join(from, file), "utf8");
        return `${RULE}\n${name} ${version}: ${file}\n${RULE}\n\n${text}`;
      });
  const found = [
    ...texts(path.join(ROOT, folder), /^(licen[cs]e|copying|notice)/i),
    ...texts(path.join(KEPT_HERE, name), /./),
  ];
  if (found.length === 0) {
    throw new Error(`${name} has no licence file. Put its text in ${path.join(KEPT_HERE, name)}.`);
  }
  return found;
}
