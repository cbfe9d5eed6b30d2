// One interpreter and what has been put into it. The worker may fetch nothing, so Python itself,
// data files and packages are all downloaded here and handed over.

import { Connection } from "./connection.js";
import { texts } from "./untrusted.js";

/** @import { Lockfile } from "pyodide" */
/** @import { Listeners } from "./connection.js" */

const PACKAGES = "/rt/packages/";

/** Something could not be downloaded or installed. The message is fit to show. */
export class Unavailable extends Error {}

export class Interpreter {
  #connection;
  /** @type {Lockfile["packages"]} */
  #packages = {};
  /** @type {Set<string>} */
  #installed = new Set();
  /** @type {Map<string, string>} */
  #written = new Map();

  /** @param {() => void} onEnd */
  constructor(onEnd) {
    this.#connection = new Connection(onEnd);
    /** Rejects with Unavailable. */
    this.ready = this.#boot();
  }

  async #boot() {
    try {
      const [wasm, lock] = await Promise.all([bytes(RUNTIME_FILES.wasm), lockFile()]);
      this.#packages = lock.packages;
      const { memory } = this.#connection;
      // The worker sets up its WebAssembly while the rest downloads.
      await Promise.all([
        this.#connection.request({ type: "boot", wasm, lock, memory }, {}, [wasm]),
        Promise.all([bytes(RUNTIME_FILES.stdlib), bytes(RUNTIME_FILES.snapshot)]).then(
          ([stdlib, snapshot]) => this.#connection.supply({ type: "contents", stdlib, snapshot }),
        ),
      ]);
    } catch (cause) {
      this.#connection.end("it did not start");
      const cure = "Check your connection and run again, or reload the page.";
      throw new Unavailable(`Python could not be loaded. ${cure}`, { cause });
    }
  }

  /**
   * Pass a request to grader/runtime/entry/browser.py, and check its reply.
   * @template T
   * @param {object} request @param {Listeners} listeners @param {(reply: unknown) => T} parse
   */
  async ask(request, listeners, parse) {
    const json = JSON.stringify(request);
    const reply = await this.#connection.request({ type: "request", json }, listeners);
    listeners.signal?.throwIfAborted();
    try {
      return parse(reply);
    } catch {
      throw this.#connection.end("it sent nonsense");
    }
  }

  /** @param {Record<string, string>} urls By file name. @param {AbortSignal} signal */
  async provideFiles(urls, signal) {
    const wanted = Object.entries(urls).filter(([name, url]) => this.#written.get(name) !== url);
    if (wanted.length === 0) return;
    const files = await downloadAll(wanted, signal);
    await this.#connection.request({ type: "write", files }, { signal }, Object.values(files));
    for (const [name, url] of wanted) this.#written.set(name, url);
  }

  /** The installed package that provides a module, if any does. @param {string} module */
  providerOf(module) {
    return Object.values(this.#packages).find(({ imports }) => imports.includes(module))?.name;
  }

  /**
   * The packages to load before some code can run.
   * @param {string} source @param {AbortSignal} signal
   */
  async packagesFor(source, signal) {
    if (Object.keys(this.#packages).length === this.#installed.size) return [];
    const modules = await this.ask({ type: "imports", source }, { signal }, texts);
    const names = new Set(modules.flatMap((module) => this.providerOf(module) ?? []));
    for (const name of names) this.#packages[name].depends.forEach((other) => names.add(other));
    return [...names].filter((name) => !this.#installed.has(name));
  }

  /** @param {string[]} names @param {AbortSignal} signal */
  async install(names, signal) {
    const wanted = names.map((name) => this.#packages[name]);
    const files = await downloadAll(
      wanted.map(({ file_name, sha256 }) => [file_name, `${PACKAGES}${sha256}`]),
      signal,
    );
    const message = { type: /** @type {const} */ ("install"), names, files };
    try {
      await this.#connection.request(message, { signal }, Object.values(files));
    } catch (cause) {
      if (signal.aborted) throw cause;
      const cure = "Tell whoever runs this site. Python has been restarted.";
      throw new Unavailable(`${names.join(", ")} could not be loaded. ${cure}`, { cause });
    }
    for (const name of names) this.#installed.add(name);
  }
}

/** @type {Lockfile | undefined} */
let installedPackages;

/** Fetched once. All else is cached for good, so a restart then needs no connection. */
async function lockFile() {
  installedPackages ??= await (await download(`${PACKAGES}lock.json`)).json();
  return /** @type {Lockfile} */ (installedPackages);
}

/** @param {string} url @param {AbortSignal} [signal] */
async function download(url, signal) {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}

/** @param {string} url @param {AbortSignal} [signal] */
async function bytes(url, signal) {
  return (await download(url, signal)).arrayBuffer();
}

/**
 * @param {string[][]} files Pairs of name and address. @param {AbortSignal} signal
 * @returns {Promise<Record<string, ArrayBuffer>>}
 */
async function downloadAll(files, signal) {
  const downloads = files.map(async ([name, url]) => {
    try {
      return [name, await bytes(url, signal)];
    } catch (cause) {
      const cure = "Check your connection and run again.";
      throw new Unavailable(`${name} could not be downloaded. ${cure}`, { cause });
    }
  });
  return Object.fromEntries(await Promise.all(downloads));
}
