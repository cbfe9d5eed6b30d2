// Bundles each file in static/pages, and splits the code that they share into chunks.

import fs from "node:fs";
import path from "node:path";
import * as esbuild from "esbuild";
import { BROWSERS, ROOT, publish } from "./dist.js";

/**
 * @param {Record<string, string>} constants The source of each global that describes the interpreter.
 */
export async function buildPages(constants) {
  const pages = fs
    .readdirSync(path.join(ROOT, "static/pages"), { recursive: true, encoding: "utf8" })
    .filter((name) => path.extname(name));
  // python.js is also an entry point, so that it can be tested and timed without a page.
  const entries = [...pages.map((name) => `static/pages/${name}`), "static/python/python.js"];
  const { outputFiles, metafile } = await esbuild.build({
    absWorkingDir: ROOT,
    entryPoints: entries,
    outdir: "static",
    publicPath: "/static",
    entryNames: "[name]-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    minify: true,
    target: BROWSERS,
    // Every browser that can run Pyodide reads woff2, so KaTeX's other formats are left out.
    loader: { ".woff2": "file", ".woff": "empty", ".ttf": "empty", ".svg": "copy" },
    define: constants,
    legalComments: "none", // licences.txt has the full texts.
    metafile: true,
    write: false,
  });
  await Promise.all(
    outputFiles.map((file) => publish(`/static/${path.basename(file.path)}`, file.contents)),
  );

  /** @type {Record<string, string>} */
  const assets = {};
  /** @type {Record<string, string[]>} */
  const imports = {};
  for (const [output, { entryPoint }] of Object.entries(metafile.outputs)) {
    const isChunk = /\.(js|css)$/.test(output) && !entries.includes(entryPoint ?? "");
    if (isChunk) continue;
    const name = path.basename(output).replace(/-\w+(\.\w+)$/, "$1");
    assets[name] = `/${output}`;
    if (name.endsWith(".js")) imports[name] = [...staticImports(`/${output}`, metafile)];
  }
  return { assets, imports, inputs: Object.keys(metafile.inputs) };
}

/**
 * Return the URLs of the chunks that a script imports before it can start.
 * @param {string} url @param {esbuild.Metafile} metafile @param {Set<string>} found
 */
function staticImports(url, metafile, found = new Set()) {
  for (const chunk of metafile.outputs[url.slice(1)].imports) {
    const chunkUrl = `/static/${path.basename(chunk.path)}`;
    if (chunk.kind === "import-statement" && !found.has(chunkUrl)) {
      staticImports(chunkUrl, metafile, found.add(chunkUrl));
    }
  }
  return found;
}
