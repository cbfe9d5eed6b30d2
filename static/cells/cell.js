/** One cell on the page: its editor, buttons, sliders and output. notebook.js runs the code. */

import { announce, find } from "../dom.js";
import { autosaveDraft, drafts } from "../drafts/drafts.js";
import { createEditor } from "../editor/editor.js";
import { createOutput } from "../output/output.js";
import { createStepper } from "../stepper/stepper.js";
import { createSliders } from "./sliders.js";
import { createToolbar } from "./toolbar.js";

/** @import { Editor } from "../editor/editor.js" */
/** @import { CellEvent, Status, Trace } from "../python/types.d.ts" */

/**
 * Everything about a cell that decides what it does.
 * @typedef {object} Version
 * @property {string} name
 * @property {string} source
 * @property {Record<string, number>} sliders
 * @property {string[] | null} answers
 * @property {number} seed
 */
/** @typedef {Map<Cell, Version>} Basis The versions of the cells that gave an output, in order. */
/** @typedef {"run" | "slider" | "step" | "above"} RunMode "above" is a run for a cell below. */
/** @typedef {{status: Status, where: "browser" | "server", trace?: Trace | null}} Outcome */
/** @typedef {(cell: Cell, mode: RunMode, controller: AbortController) => Promise<void>} RunCell */

const LABELS = { browser: "Ran in the browser", server: "Ran on the server" };
const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

export class Cell {
  /** Called when the cell's version or its output has changed. */
  onChange = () => {};
  /** @type {string[] | null} The answers that input() was last given. */
  answers = null;
  /** @type {Basis | null} Null while the cell shows the author's recorded output. */
  #basis = null;
  /** @type {Basis | null} Of the steps that are shown. */
  #stepsBasis = null;
  #seed = randomSeed();
  #source;
  #outputRoot;
  #outOfDateNotice;
  /** @type {Editor | undefined} */
  #editor;
  /** @type {{controller: AbortController, source: string} | null} */
  #job = null;
  /** @type {RunMode | null} The latest request that was made while the cell was busy. */
  #pending = null;
  /** @type {AbortController | null} Stops the current run, which a cell below may have started. */
  #controller = null;
  #runCell;
  #stepper;
  #toolbar;
  #sliders;

  /**
   * @param {HTMLElement} root
   * @param {RunCell} runCell
   */
  constructor(root, runCell) {
    this.root = root;
    this.name = root.ariaLabel ?? "";
    this.#runCell = runCell;
    const { cell: key = "", source = "" } = root.dataset;
    /** The version that gave the recorded output. @type {Version} */
    this.original = { name: this.name, source, sliders: {}, answers: null, seed: this.#seed };
    this.#source = (root.hasAttribute("data-locked") ? null : drafts.get(key).source) ?? source;
    // Only an editor can show a draft that changes, and a long lesson may not have mounted one.
    if (!root.hasAttribute("data-locked")) drafts.get(key).onUpdate = () => void this.mount();
    this.#outputRoot = find(root, ".output");
    this.output = createOutput(this.#outputRoot, {
      onError: ({ line }) => this.editor.markLine(line),
    });
    // An edit that has not reached the server yet was not known when the page was drawn.
    if (this.#source !== source) this.output.clear();
    this.#outOfDateNotice = find(root, ".out-of-date");
    find(this.#outOfDateNotice, "button").addEventListener("click", () => {
      this.#toolbar.run.focus({ preventScroll: true });
      this.request("run");
    });
    this.#sliders = createSliders(find(root, ".cell-sliders"), () => this.request("slider"));
    this.#toolbar = createToolbar(find(root, ".cell-bar"), {
      run: () => this.request("run"),
      step: () => this.request("step"),
      stop: () => this.stop(),
    });
    this.#stepper = createStepper(find(root, ".cell-stepper"), {
      onClose: () => {
        this.#endStepping();
        this.#toolbar.step.focus();
      },
    });
  }

  get editor() {
    return this.mount();
  }

  /** Replace the page's highlighted text with an editor, if that has not been done yet. */
  mount() {
    if (this.#editor) return this.#editor;
    const host = find(this.root, ".cell-code");
    const { cell = "", source: original = null } = this.root.dataset;
    const readOnly = this.root.hasAttribute("data-locked");
    const hadFocus = host.contains(document.activeElement);
    // An off-screen editor only estimates its height, so keep the real height until the first edit.
    host.style.minHeight = `${host.getBoundingClientRect().height}px`;
    const editor = createEditor(host, {
      source: original ?? "",
      readOnly,
      label: `Code of ${this.name}`,
      onRun: () => this.request("run"),
      onChange: () => (host.style.minHeight = ""),
    });
    this.#editor = editor;
    const tools = find(this.root, ".cell-tools");
    if (!readOnly) autosaveDraft({ cell, original, editor, tools });
    // Editing a slider() line resets the sliders, so that the new `value` takes effect.
    const sliderLines = () =>
      editor
        .get()
        .match(/^.*\bslider\(.*$/gm)
        ?.join("\n");
    let before = sliderLines();
    const onEdit = () => {
      if (before !== (before = sliderLines())) this.#sliders.reset();
      if (this.#source !== (this.#source = editor.get())) this.onChange();
    };
    editor.onChange(onEdit);
    onEdit();
    if (hadFocus) editor.focus();
    return editor;
  }

  /** @returns {Version} */
  get version() {
    const { name, answers } = this;
    const sliders = this.#sliders.positions();
    return { name, source: this.#source, sliders, answers, seed: this.#seed };
  }

  get isRunning() {
    return Boolean(this.#job || this.#controller);
  }

  /**
   * Mark the output if it is out of date, and close the stepper if its steps are.
   * @param {(basis: Basis | null) => string} findReason Returns "" for a basis that is up to date.
   */
  markOutOfDate(findReason) {
    if (this.#stepsBasis && findReason(this.#stepsBasis)) {
      this.#stepper.close();
      this.#endStepping();
    }
    // Not querySelector: with this selector, Chromium takes longer the more cells the page has.
    const parts = [...this.#outputRoot.children];
    const hasOutput = parts.some((part) => !part.matches(".cell-run-hint, form"));
    const reason = hasOutput || this.#basis ? findReason(this.#basis) : "";
    if (reason && this.#basis && !this.isRunning) this.#toolbar.finish("");
    this.#outOfDateNotice.hidden = !(reason && hasOutput);
    find(this.#outOfDateNotice, "span").textContent = reason;
  }

  #endStepping() {
    this.#stepsBasis = null;
    this.root.classList.remove("stepping");
  }

  /** @param {RunMode} mode */
  async request(mode) {
    const source = this.editor.get();
    if (this.#job) {
      // Edited code replaces the running code. The same code again is treated as a double click.
      const isEdited = source !== this.#job.source;
      if (isEdited) this.#job.controller.abort();
      if (isEdited || mode === "slider") this.#pending = mode;
      return;
    }
    this.#job = { controller: new AbortController(), source };
    this.root.classList.add("busy");
    // Running a cell again draws new random numbers. Every other run repeats the ones on the page.
    if (mode === "run" && this.#basis) this.#seed = randomSeed();
    this.onChange();
    try {
      await this.#runCell(this, mode, this.#job.controller);
    } finally {
      this.#job = null;
      this.root.classList.remove("busy");
    }
    const pending = this.#pending;
    this.#pending = null;
    if (pending) this.request(pending);
    else if (mode !== "step") announce(`${this.name}: ${this.output.summary() || "done."}`);
    this.onChange();
  }

  stop() {
    this.#pending = null;
    this.#job?.controller.abort();
    this.#controller?.abort();
  }

  /**
   * Show that the cell is busy.
   * @param {string} text What the cell is waiting for.
   * @param {AbortController} controller
   */
  wait(text, controller) {
    this.#controller = controller;
    this.#toolbar.wait(text);
  }

  /**
   * Show one run. For a slider, the events are shown together at the end, to avoid flicker.
   * @param {RunMode} mode
   * @param {{cells: Cell[], versions: Version[]}} page The page as it was when the run was asked for.
   * @param {(onEvent: (event: CellEvent) => void) => Promise<Outcome>} run
   */
  async show(mode, { cells, versions }, run) {
    const position = cells.indexOf(this);
    const version = versions[position];
    const basis = new Map(cells.slice(0, position + 1).map((cell, i) => [cell, versions[i]]));
    /** @type {CellEvent[]} */
    const events = [];
    /** @param {CellEvent} event */
    const present = (event) =>
      event.type === "slider" ? this.#sliders.show(event) : this.output.add(event);
    const isStreamed = mode === "run" || mode === "above";
    this.editor.markLine(null);
    if (isStreamed) this.#beginOutput(basis);
    const outcome = await run((event) => {
      events.push(event);
      if (isStreamed) present(event);
    });
    const { status, where, trace } = outcome;
    version.answers = this.answers;
    if (trace) {
      this.#stepsBasis = basis;
      this.root.classList.add("stepping");
      this.#controller = null;
      this.#toolbar.finish("");
      this.#stepper.show(trace);
      return outcome;
    }
    if (!isStreamed) {
      this.#beginOutput(basis);
      events.forEach(present);
    }
    if (status === "stopped" && !events.length) present({ type: "notice", text: "Stopped." });
    this.output.end();
    // Keep all the sliders after an error, so that the user can drag back the one that caused it.
    if (status === "ok") this.#sliders.keepOnly(events);
    for (const name in version.sliders) if (!this.#sliders.has(name)) delete version.sliders[name];
    this.#controller = null;
    const ran = status === "ok" || status === "error";
    if (!this.#pending) this.#toolbar.finish(ran ? LABELS[where] : "");
    if (mode === "step") announce(this.output.summary());
    this.onChange();
    return outcome;
  }

  /** @param {Basis} basis */
  #beginOutput(basis) {
    this.#basis = basis;
    this.#outOfDateNotice.hidden = true;
    this.output.begin();
  }
}
