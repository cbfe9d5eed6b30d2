/** Decides where a page's cell runs, and marks the outputs that are out of date. */

import { BrowserRunner } from "./browser-runner.js";
import { needsServer, preloadCharts } from "./dependencies.js";
import { planWithModules } from "./modules.js";
import { compareWithPage, describeChange } from "./out-of-date.js";
import { notRunNotice } from "./script.js";
import { runOnServer } from "./server.js";
import { askInAdvance } from "./stdin.js";

/** @import { Plan, Python } from "../python/types.d.ts" */
/** @import { Cell, RunMode, Version } from "./cell.js" */

/**
 * One press of Run, Step through or a slider.
 * @typedef {object} RunRequest
 * @property {Cell} cell
 * @property {RunMode} mode
 * @property {AbortController} controller
 * @property {number} position The number of cells above this one.
 * @property {Cell[]} cells The page's cells, as they were at the press.
 * @property {Version[]} versions The version of each of those cells.
 * @property {Plan[]} plans The plan of each, at least down to this one.
 */

export class Notebook {
  /** @type {Cell[]} */
  #cells = [];
  /** @type {{sources: string[], plans: Plan[]}} */
  #planned = { sources: [], plans: [] };
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #isStarted = false;
  #isMarkingPending = false;
  #python;
  #scope;
  #supplied;
  #browser;

  /**
   * @param {Python} python
   * @param {import("./server.js").PageId} scope
   * @param {Record<string, string>} files
   * @param {Record<string, string>} [modules] The source of each file that cells can import.
   */
  constructor(python, scope, files, modules = {}) {
    this.#python = python;
    this.#scope = scope;
    this.#supplied = { files, modules };
    this.#browser = new BrowserRunner(python, this.#supplied);
    python.onState((state) => (this.#isStarted = state === "idle" || state === "busy"));
  }

  get cells() {
    return this.#cells;
  }

  set cells(cells) {
    this.#cells = cells;
    for (const cell of cells) cell.onChange = this.#markSoon;
    this.#markSoon();
  }

  /** Get ready for the first run. If that fails, the run will report why. */
  async prepare() {
    const sources = this.#cells.map(({ version }) => version.source);
    await this.#plan(sources, sources.length)
      .then(() => this.#enqueue(async () => sources.length && this.#browser.prepare()))
      .catch(() => {});
  }

  /** Stop every cell, and start a new interpreter. Rejects if Python cannot be loaded. */
  async restart() {
    for (const cell of this.#cells) cell.stop();
    await this.#enqueue(() => this.#python.restart());
  }

  /** @type {import("./cell.js").RunCell} */
  runCell = async (cell, mode, controller) => {
    const { running } = this.#browser;
    const waitText = running ? `Waiting for ${running.name}…` : "Running…";
    cell.wait(this.#isStarted ? waitText : "Starting Python…", controller);
    const cells = this.#cells;
    const position = cells.indexOf(cell);
    const versions = cells.map(({ version }) => version);
    const { signal } = controller;
    try {
      const sources = versions.map(({ source }) => source);
      const plans = await this.#plan(sources, position + 1, signal);
      const request = { cell, mode, controller, position, cells, versions, plans };
      if (needsServer(plans, position)) await this.#runOnServer(request);
      else await this.#enqueue(() => this.#browser.run(request), signal);
    } catch (error) {
      await cell.show("run", { cells, versions }, async (onEvent) => {
        onEvent(notRunNotice(error, signal));
        return { status: "stopped", where: "browser" };
      });
    }
  };

  /**
   * Return plans that are right for at least the first `count` cells.
   * @param {string[]} sources
   * @param {number} count
   * @param {AbortSignal} [signal]
   */
  async #plan(sources, count, signal) {
    if (this.#knownPlans(sources).length < count) {
      const { files, modules } = this.#supplied;
      const plans = await planWithModules(this.#python, sources, modules, { files, signal });
      this.#planned = { sources, plans };
    }
    return this.#planned.plans;
  }

  /** Return the plans of the cells above the first changed one. @param {string[]} sources */
  #knownPlans(sources) {
    const changed = sources.findIndex((source, i) => source !== this.#planned.sources[i]);
    return this.#planned.plans.slice(0, changed < 0 ? sources.length : changed);
  }

  /** Mark once for all the changes that one event makes, then dispatch `cellschanged`. */
  #markSoon = () => {
    if (this.#isMarkingPending) return;
    this.#isMarkingPending = true;
    queueMicrotask(() => {
      this.#isMarkingPending = false;
      this.#markOutOfDate();
      document.dispatchEvent(new Event("cellschanged"));
    });
  };

  #markOutOfDate() {
    const page = new Map(this.#cells.map((cell) => [cell, cell.version]));
    const original = new Map(this.#cells.map((cell) => [cell, cell.original]));
    const plans = this.#knownPlans([...page.values()].map(({ source }) => source));
    const sinceRecorded = compareWithPage(original, page, plans);
    for (const [position, cell] of this.#cells.entries()) {
      cell.markOutOfDate((basis) => {
        const changed = (basis ? compareWithPage(basis, page, plans) : sinceRecorded)(position);
        return changed ? describeChange(cell, changed) : "";
      });
    }
  }

  /**
   * Run `work` after the earlier requests have finished, because cells share one interpreter.
   * @param {() => Promise<unknown>} work
   * @param {AbortSignal} [signal] Removes `work` from the queue, if it has not started.
   */
  #enqueue(work, signal) {
    return new Promise((resolve, reject) => {
      signal?.addEventListener("abort", reject);
      this.#queue = this.#queue.then(() => {
        signal?.removeEventListener("abort", reject);
        return signal?.aborted ? reject() : work().then(resolve, reject);
      });
    });
  }

  /** @param {RunRequest} request */
  async #runOnServer(request) {
    const { cell, mode, controller, position, cells, versions, plans } = request;
    const positions = [...plans[position].needs, position];
    /** @type {string[]} */
    const stdin = [];
    for (const i of positions.filter((i) => plans[i].reads_input)) {
      cell.wait("Waiting for your answers…", controller);
      const isRepeat = i !== position || mode === "slider";
      const lines = (isRepeat && cells[i].answers) || (await askInAdvance(cells[i], controller));
      versions[i].answers = cells[i].answers;
      stdin.push(...lines);
    }
    cell.wait("Running on the server…", controller);
    const scripts = positions.map((i) => versions[i]);
    const options = { scope: this.#scope, stdin, trace: mode === "step", signal: controller.signal };
    await cell.show(mode, request, async (onEvent) => {
      const [outcome] = await Promise.all([
        runOnServer(scripts, { ...options, onEvent }),
        preloadCharts(plans[position]),
      ]);
      return { ...outcome, where: "server" };
    });
  }
}
