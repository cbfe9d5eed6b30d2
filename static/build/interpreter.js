// Builds what the worker starts from. Stock Pyodide spends most of its start compiling and running
// the standard library, so both are done here, once: the library is shipped as bytecode, and the
// memory of a started interpreter, with grader/runtime imported, is shipped as a snapshot.

import fs from "node:fs";
import path from "node:path";
import * as esbuild from "esbuild";
import { loadPyodide, version } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { pack, unpack } from "../python/snapshot.js";
import { CACHE, ROOT, digest, keep, publishHashed, writeWhole } from "./dist.js";

const PYODIDE = path.join(ROOT, "node_modules/pyodide");
const RUNTIME = path.join(ROOT, "grader/runtime");

// The imports are those that lessons use most. The worker has no copy of /runtime: what is not
// imported here cannot be imported there.
const PREPARE = `
import sys
sys.dont_write_bytecode = True
sys.path.append("/runtime")
import bisect, collections, csv, dataclasses, difflib, functools, heapq, itertools, math, statistics
import runtime.entry.browser, runtime.entry.pyodide_patches
runtime.entry.pyodide_patches.adapt()
sys.path.remove("/runtime")
`;

export async function buildInterpreter() {
  const precompiler = fs.readFileSync(path.join(import.meta.dirname, "precompile.py"), "utf8");
  const stdlib = await cached("stdlib", [precompiler], () => compileStdlib(precompiler));
  const sources = runtimeSources();
  const recipe = [stdlib, ...sources.flat(), fs.readFileSync(import.meta.filename), String(pack)];
  const snapshot = await cached("snapshot", recipe, () => makeSnapshot(stdlib, sources));
  const memory = new Uint8Array(fs.readFileSync(snapshot));
  const worker = await bundleWorker(unpack(memory.buffer).memorySize);
  const wasm = fs.readFileSync(path.join(PYODIDE, "pyodide.asm.wasm"));
  const urls = await Promise.all([
    publishHashed("/rt/worker.js", worker.contents),
    publishHashed("/rt/python.wasm", wasm),
    publishHashed("/rt/stdlib.zip", fs.readFileSync(stdlib)),
    publishHashed("/rt/memory.bin", memory),
  ]);
  const lock = JSON.parse(fs.readFileSync(path.join(PYODIDE, "pyodide-lock.json"), "utf8"));
  keep("pyodide-lock.json", JSON.stringify({ ...lock, info: { ...lock.info, version } }));
  const files = { worker: urls[0], wasm: urls[1], stdlib: urls[2], snapshot: urls[3] };
  return { files, inputs: worker.inputs };
}

/**
 * The path of a file that is only made again when its recipe changes.
 * @param {string} name @param {(string | Uint8Array)[]} recipe
 * @param {() => Promise<Uint8Array>} make
 */
async function cached(name, recipe, make) {
  const folder = path.join(CACHE, name);
  const file = path.join(folder, digest(version, ...recipe));
  if (!fs.existsSync(file)) {
    console.log(`Building Python's ${name} for the browser`);
    const content = await make();
    fs.rmSync(folder, { recursive: true, force: true });
    writeWhole(file, content);
  }
  return file;
}

/** @returns {[string, string][]} */
function runtimeSources() {
  const names = fs
    .readdirSync(RUNTIME, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".py"));
  return names.sort().map((name) => [name, fs.readFileSync(path.join(RUNTIME, name), "utf8")]);
}

/** @param {string} precompiler */
async function compileStdlib(precompiler) {
  const pyodide = await loadPyodide();
  const zip = pyodide.runPython("import sys; next(p for p in sys.path if p.endswith('.zip'))");
  pyodide.runPython(`${precompiler}\nprecompile`)(zip, "/compiled.zip", zip);
  return pyodide.FS.readFile("/compiled.zip");
}

/** @param {string} stdlib @param {[string, string][]} sources */
async function makeSnapshot(stdlib, sources) {
  pretendToSuspend();
  let pristine = new Uint8Array();
  const keepPristine = (/** @type {any} */ module) => (pristine = module.HEAPU8.slice());
  const pyodide = await loadPyodide(
    /** @type {Parameters<typeof loadPyodide>[0]} */ ({
      _makeSnapshot: true,
      _sysExecutable: "/bin/python",
      createPyodideModule: (/** @type {any} */ settings) => {
        settings.preRun.push(keepPristine);
        return createPyodideModule(settings);
      },
      stdLibURL: stdlib,
      env: { PYTHONHASHSEED: "0" },
    }),
  );
  for (const [name, source] of sources) {
    const file = `/runtime/runtime/${name}`;
    pyodide.FS.mkdirTree(path.dirname(file));
    pyodide.FS.writeFile(file, source);
  }
  pyodide.runPython(PREPARE);
  return pack(/** @type {any} */ (pyodide).makeMemorySnapshot(), pristine);
}

/**
 * Pyodide decides as it starts whether Python can wait for a promise, and the snapshot would keep
 * Node's "no". Nothing waits during the build, so stand-ins are enough for a "yes".
 */
function pretendToSuspend() {
  if ("Suspending" in WebAssembly) return;
  /** @param {Function} wrapped */
  function unwrapped(wrapped) {
    return wrapped;
  }
  Object.assign(WebAssembly, { Suspending: unwrapped, promising: unwrapped });
}

/**
 * One file with no imports, since the worker's content policy lets it load nothing.
 * @param {number} memorySize
 */
async function bundleWorker(memorySize) {
  const { outputFiles, metafile } = await esbuild.build({
    absWorkingDir: ROOT,
    entryPoints: ["static/python/worker/worker.js"],
    bundle: true,
    format: "esm",
    minifyWhitespace: true, // Pyodide is minified already, and looks some functions up by name.
    define: { MEMORY_SIZE: String(memorySize) },
    external: ["node:*", "ws"],
    logOverride: { "direct-eval": "silent" },
    legalComments: "none",
    metafile: true,
    write: false,
  });
  return { contents: outputFiles[0].contents, inputs: Object.keys(metafile.inputs) };
}
