// Collects the full licence text of every package in the built assets.

import fs from "node:fs";
import path from "node:path";
import { ROOT } from "./dist.js";

// Pyodide's npm package has no licence files, for itself or for the software that it includes.
const EXTRA_LICENCES = path.join(import.meta.dirname, "licences");
const RULE = "=".repeat(80);

/** @param {string[]} inputs The files that went into the bundles. */
export function collectLicences(inputs) {
  const folders = inputs.map((input) => input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0]);
  const packages = [...new Set(folders)].filter((folder) => folder !== undefined).sort();
  return packages.flatMap(packageLicences).join("\n");
}

/** @param {string} folder */
function packageLicences(folder) {
  const packageJson = path.join(ROOT, folder, "package.json");
  const { name, version } = JSON.parse(fs.readFileSync(packageJson, "utf8"));
  const texts = (/** @type {string} */ from, /** @type {RegExp} */ pattern) =>
    (fs.existsSync(from) ? fs.readdirSync(from) : [])
      .filter((file) => pattern.test(file))
      .map((file) => {
        const text = fs.readFileSync(path.join(from, file), "utf8");
        return `${RULE}\n${name} ${version}: ${file}\n${RULE}\n\n${text}`;
      });
  const found = [
    ...texts(path.join(ROOT, folder), /^(licen[cs]e|copying|notice)/i),
    ...texts(path.join(EXTRA_LICENCES, name), /./),
  ];
  if (found.length === 0) {
    const target = path.join(EXTRA_LICENCES, name);
    throw new Error(`${name} has no licence file. Put its text in ${target}.`);
  }
  return found;
}
