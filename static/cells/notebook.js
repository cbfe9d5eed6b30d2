/** Decides where a lesson's cell runs, and what has to run before it. */

import { loadCharts } from "../charts/figure.js";
import { askBeforehand, inputFor } from "./answers.js";
import { pin } from "./pin.js";
import { interruption } from "./script.js";
import { failureAbove, runOnServer } from "./server.js";

/** @import { CellEvent, Plan, Python, Status } from "../python/types.d.ts" */
/** @import { Cell, Outcome, Purpose } from "./cell.js" */

/**
 * One press of Run, Step through or a slider.
 * @typedef {object} Errand
 * @property {Cell} cell
 * @property {Purpose} purpose
 * @property {AbortController} stopper
 * @property {Plan[]} plans Of the cells from the top down to this one.
 */

export class Notebook {
  /** @type {Cell[]} */
  cells = [];
  /** @type {Map<Cell, {source: string, status: Status, generation: number}>} In the browser. */
  #lastRuns = new Map();
  /** @type {{sources: string[], plans: Plan[]}} */
  #planned = { sources: [], plans: [] };
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {Cell | null} */
  #running = null;
  #isStarted = false;
  #python;
  #lesson;
  #files;

  /**
   * @param {Python} python
   * @param {string} lesson
   * @param {Record<string, string>} files
   */
  constructor(python, lesson, files) {
    this.#python = python;
    this.#lesson = lesson;
    this.#files = files;
    python.onState((state) => (this.#isStarted = state === "idle" || state === "busy"));
  }

  /** Gets the plans ahead of need. Should that fail, the first run will say why. */
  async prepare() {
    await this.#plansDownTo(this.cells[this.cells.length - 1]).catch(() => {});
  }

  /** @type {import("./cell.js").Perform} */
  perform = async (cell, purpose, stopper) => {
    const hold = this.#running ? `Waiting for ${this.#running.name}…` : "Running…";
    cell.wait(this.#isStarted ? hold : "Starting Python…", stopper);
    try {
      const plans = await this.#plansDownTo(cell, stopper.signal);
      const errand = { cell, purpose, stopper, plans };
      if (needsServer(plans, plans.length - 1)) await this.#onServer(errand);
      else await this.#inTurn(() => this.#inBrowser(errand), stopper.signal);
    } catch (error) {
      await cell.show("run", async (onEvent) => {
        onEvent(interruption(error, stopper.signal));
        return { status: "stopped", where: "browser" };
      });
    }
  };

  /**
   * @param {Cell} cell
   * @param {AbortSignal} [signal]
   */
  async #plansDownTo(cell, signal) {
    const sources = this.cells.map(({ script }) => script.source);
    const count = this.cells.indexOf(cell) + 1;
    if (sources.slice(0, count).some((source, i) => source !== this.#planned.sources[i])) {
      const plans = await this.#python.plan(sources, { files: this.#files, signal });
      this.#planned = { sources, plans };
    }
    return this.#planned.plans.slice(0, count);
  }

  /**
   * Cells share a namespace, so one errand ends before the next begins.
   * @param {() => Promise<void>} work
   * @param {AbortSignal} signal Leaves the queue, if its turn has not come.
   */
  #inTurn(work, signal) {
    return new Promise((resolve, reject) => {
      signal.addEventListener("abort", reject);
      this.#queue = this.#queue.then(() => {
        signal.removeEventListener("abort", reject);
        return signal.aborted ? reject() : work().then(resolve, reject);
      });
    });
  }

  /** @param {Errand} errand */
  async #onServer({ cell, purpose, stopper, plans }) {
    const { signal } = stopper;
    const plan = plans[plans.length - 1];
    const positions = [...plan.needs, plans.length - 1];
    /** @type {string[]} */
    const stdin = [];
    for (const asker of positions.filter((i) => plans[i].asks).map((i) => this.cells[i])) {
      cell.wait("Waiting for your answers…", stopper);
      const isRepeat = asker !== cell || purpose === "slide";
      stdin.push(...((isRepeat && asker.answers) || (await askBeforehand(asker, stopper))));
    }
    cell.wait("Running on the server…", stopper);
    const scripts = positions.map((i) => this.cells[i].script);
    const options = { scope: { lesson: this.#lesson }, stdin, trace: purpose === "step", signal };
    await cell.show(purpose, async (onEvent) => {
      const [outcome] = await Promise.all([
        runOnServer(scripts, { ...options, onEvent }),
        chartsFor(plan),
      ]);
      return { ...outcome, where: "server" };
    });
  }

  /** @param {Errand} errand */
  async #inBrowser(errand) {
    const { cell, purpose, stopper, plans } = errand;
    const plan = plans[plans.length - 1];
    await this.#catchUp(errand);
    await cell.show(purpose, async (onEvent) => {
      const outcome = await this.#execute(cell, plan, purpose, stopper, onEvent);
      const needed = outcome.status === "error" ? plan.needs.map((i) => this.cells[i]) : [];
      const culprit = needed.find((above) => this.#lastRuns.get(above)?.status === "error");
      if (culprit) onEvent(failureAbove(culprit.name));
      return outcome;
    });
  }

  /**
   * Runs, in full view, the cells above that this interpreter has not run.
   * @param {Errand} errand
   */
  async #catchUp({ cell, purpose, stopper, plans }) {
    const { needs } = plans[plans.length - 1];
    const behind = this.cells.slice(0, plans.length - 1).filter((above, i) => {
      if (needsServer(plans, i)) return false;
      const last = this.#lastRuns.get(above);
      if (last?.generation === this.#python.generation) {
        return last.status !== "ok" && needs.includes(i) && purpose !== "slide";
      }
      // One that would stop to ask a question, or hang as it did before, is not worth the wait.
      const hung = last?.source === above.script.source && !["ok", "error"].includes(last.status);
      return needs.includes(i) || !(plans[i].asks || hung);
    });
    if (!behind.length) return;
    const unpin = pin(cell.root);
    for (const above of behind) above.wait("Waiting…", stopper);
    const waiting = new Set(behind);
    try {
      for (const [done, above] of behind.entries()) {
        cell.wait(`Running the cells above: ${done + 1} of ${behind.length}`, stopper);
        const plan = plans[this.cells.indexOf(above)];
        const { status } = await above.show("run", (onEvent) =>
          this.#execute(above, plan, "run", stopper, onEvent),
        );
        waiting.delete(above);
        stopper.signal.throwIfAborted();
        if (status === "lost") throw new Error(`Python stopped while it ran ${above.name}, above.`);
      }
    } finally {
      for (const above of waiting) above.standDown();
      unpin();
    }
  }

  /**
   * @param {Cell} cell
   * @param {Plan} plan
   * @param {Purpose} purpose
   * @param {AbortController} stopper
   * @param {(event: CellEvent) => void} onEvent
   * @returns {Promise<Outcome>}
   */
  async #execute(cell, plan, purpose, stopper, onEvent) {
    const python = this.#python;
    const { generation } = python;
    this.#running = cell;
    const input = await inputFor(cell, purpose, plan.asks && !python.canAsk, stopper);
    const { signal } = stopper;
    const job = { ...cell.script, ...input, files: this.#files, signal, onEvent };
    cell.wait("Running…", stopper);
    const charts = chartsFor(plan);
    const trace = purpose === "step" ? await python.trace(job) : null;
    const status = purpose === "step" ? (trace ? "ok" : "stopped") : await python.run(job);
    if (purpose !== "step") this.#lastRuns.set(cell, { source: job.source, status, generation });
    this.#running = null;
    await charts;
    return { status, where: "browser", trace };
  }
}

/**
 * @param {Plan[]} plans
 * @param {number} position
 */
const needsServer = (plans, position) =>
  [...plans[position].needs, position].some((i) => plans[i].missing.length > 0);

/**
 * Fetches the chart library while the code runs. If that fails, the chart itself says so.
 * @param {Plan} plan
 */
const chartsFor = (plan) => plan.draws && loadCharts().catch(() => {});
