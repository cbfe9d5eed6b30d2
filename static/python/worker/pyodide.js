// Starts Pyodide, and installs packages, from bytes that the page has sent.
// The worker's content policy forbids every request, so Pyodide's own are answered from memory.

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { unpack } from "../snapshot.js";

/** @import { PyodideAPI } from "pyodide" */
/** @import { Boot, Contents } from "../protocol.d.ts" */

const FOLDER = new URL("./", location.href).href;

/**
 * @template T
 * @param {Record<string, ArrayBuffer | Promise<ArrayBuffer>>} files
 * @param {() => Promise<T>} action Finds these files when it fetches them by name.
 */
async function offering(files, action) {
  const forbidden = globalThis.fetch;
  globalThis.fetch = async (url) => {
    const file = await files[decodeURIComponent(String(url).slice(FOLDER.length))];
    return new Response(file, { status: file ? 200 : 404 });
  };
  try {
    return await action();
  } finally {
    globalThis.fetch = forbidden;
  }
}

/**
 * Pyodide's WebAssembly instance, set to take its memory from our form of snapshot.
 * @param {object} settings @param {Promise<Contents>} contents
 */
async function restoring(settings, contents) {
  Object.assign(settings, { INITIAL_MEMORY: MEMORY_SIZE });
  const module = await createPyodideModule(settings);
  const snapshot = unpack((await contents).snapshot);
  const restoreHeader = module.API.restoreSnapshot;
  module.API.restoreSnapshot = () => {
    // Python calls C through a trampoline that each JavaScript engine sets up in its own way.
    // That of the Node which built the snapshot is slower here, and input() cannot wait across it.
    const offset = module.HEAP32[module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4];
    const slot = (module.__PyRuntime + offset) / 4;
    const trampoline = module.HEAP32[slot];
    snapshot.copyInto(module.HEAPU8);
    module.HEAP32[slot] = trampoline;
    return restoreHeader(snapshot.header);
  };
  return module;
}

/** @param {Boot} boot @param {Promise<Contents>} contents Still downloading as this starts. */
export function startPyodide({ wasm, lock }, contents) {
  // Straight from the bytes, which is quicker than streaming them out of a Response.
  WebAssembly.instantiateStreaming = (_, imports) => WebAssembly.instantiate(wasm, imports);
  const options = {
    _loadSnapshot: new Uint8Array(), // Only says that there is one.
    createPyodideModule: (/** @type {object} */ settings) => restoring(settings, contents),
    indexURL: FOLDER,
    packageBaseUrl: FOLDER,
    lockFileContents: lock,
    // Only os.write() and C code reach these, and a flood of either would freeze the console.
    stdout() {},
    stderr() {},
  };
  const files = { "python_stdlib.zip": contents.then(({ stdlib }) => stdlib) };
  return offering(files, () => loadPyodide(options));
}

/**
 * @param {PyodideAPI} pyodide @param {string[]} names
 * @param {Record<string, ArrayBuffer>} files
 */
export async function install(pyodide, names, files) {
  // loadPackage resolves whether or not it worked.
  /** @type {string[]} */
  const errors = [];
  const callbacks = { messageCallback() {}, errorCallback: errors.push.bind(errors) };
  await offering(files, () => pyodide.loadPackage(names, callbacks));
  if (errors.length > 0) throw new Error(errors.join(" "));
}
