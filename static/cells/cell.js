/** One cell on the page: its editor, buttons, sliders and output. notebook.js does the running. */

import { announce, find } from "../dom.js";
import { keepDraft } from "../drafts/drafts.js";
import { createEditor } from "../editor/editor.js";
import { createOutput } from "../output/output.js";
import { createStepper } from "../stepper/stepper.js";
import { createSliders } from "./sliders.js";
import { createToolbar } from "./toolbar.js";

/** @import { Editor } from "../editor/editor.js" */
/** @import { CellEvent, Status, Trace } from "../python/types.d.ts" */

/** @typedef {"run" | "slide" | "step"} Purpose */
/** @typedef {{status: Status, where: "browser" | "server", trace?: Trace | null}} Outcome */
/** @typedef {(cell: Cell, purpose: Purpose, stopper: AbortController) => Promise<void>} Perform */

const LABELS = { browser: "Ran in the browser", server: "Ran on the server" };

export class Cell {
  /** @type {string[] | null} The answers that input() was last given. */
  answers = null;
  /** @type {Editor | undefined} */
  #editor;
  /** @type {{stopper: AbortController, source: string} | null} */
  #job = null;
  /** @type {Purpose | null} What was asked for while it was busy. Only the latest is kept. */
  #pending = null;
  /** @type {AbortController | null} Stops the run that it is part of, which may be another's. */
  #stopper = null;
  #perform;
  #stepper;
  #toolbar;
  #sliders;

  /**
   * @param {HTMLElement} root
   * @param {Perform} perform
   */
  constructor(root, perform) {
    this.root = root;
    this.name = root.ariaLabel ?? "";
    this.#perform = perform;
    this.output = createOutput(find(root, ".output"), {
      onError: ({ line }) => this.editor.markLine(line),
    });
    this.#sliders = createSliders(find(root, ".cell-sliders"), () => this.request("slide"));
    this.#toolbar = createToolbar(find(root, ".cell-bar"), {
      run: () => this.request("run"),
      step: () => this.request("step"),
      stop: () => this.stop(),
    });
    this.#stepper = createStepper(find(root, ".cell-stepper"), {
      onClose: () => {
        root.classList.remove("stepping");
        this.#toolbar.step.focus();
      },
    });
  }

  get editor() {
    return this.mount();
  }

  /** Puts an editor, once, in place of the highlighted text that the page came with. */
  mount() {
    if (this.#editor) return this.#editor;
    const host = find(this.root, ".cell-code");
    const { cell = "", source: original = "" } = this.root.dataset;
    const hadFocus = host.contains(document.activeElement);
    // Out of sight an editor only guesses its height, so keep the true one until an edit.
    host.style.minHeight = `${host.getBoundingClientRect().height}px`;
    const editor = createEditor(host, {
      source: original,
      label: `Code of ${this.name}`,
      onRun: () => this.request("run"),
      onChange: () => (host.style.minHeight = ""),
    });
    this.#editor = editor;
    keepDraft({ cell, original, editor, tools: find(this.root, ".cell-tools") });
    // An edit to a slider's own line should take effect, wherever it was dragged to.
    const sliderLines = () =>
      editor
        .get()
        .match(/^.*\bslider\(.*$/gm)
        ?.join("\n");
    let before = sliderLines();
    editor.onChange(() => {
      if (before !== (before = sliderLines())) this.#sliders.release();
    });
    if (hadFocus) editor.focus();
    return editor;
  }

  /** What to run, as things stand. */
  get script() {
    return { name: this.name, source: this.editor.get(), sliders: this.#sliders.positions() };
  }

  /** @param {Purpose} purpose */
  async request(purpose) {
    const source = this.editor.get();
    if (this.#job) {
      // Running mended code gives up on the old; running the same code again is a double click.
      const isMended = source !== this.#job.source;
      if (isMended) this.#job.stopper.abort();
      if (isMended || purpose === "slide") this.#pending = purpose;
      return;
    }
    this.#job = { stopper: new AbortController(), source };
    this.root.classList.add("busy");
    try {
      await this.#perform(this, purpose, this.#job.stopper);
    } finally {
      this.#job = null;
      this.root.classList.remove("busy");
    }
    const pending = this.#pending;
    this.#pending = null;
    if (pending) this.request(pending);
    else if (purpose !== "step") announce(`${this.name}: ${this.output.summary() || "done."}`);
  }

  stop() {
    this.#pending = null;
    this.#job?.stopper.abort();
    this.#stopper?.abort();
  }

  /**
   * @param {string} text What it is waiting for.
   * @param {AbortController} stopper
   */
  wait(text, stopper) {
    this.#stopper = stopper;
    this.#toolbar.wait(text);
  }

  /** It was waiting, and is not going to run after all. */
  standDown() {
    this.#stopper = null;
    this.#toolbar.settle("");
  }

  /**
   * Shows one run. A slider's events are held back and shown together, so nothing flickers.
   * @param {Purpose} purpose
   * @param {(onEvent: (event: CellEvent) => void) => Promise<Outcome>} run
   */
  async show(purpose, run) {
    /** @type {CellEvent[]} */
    const events = [];
    /** @param {CellEvent} event */
    const present = (event) =>
      event.type === "slider" ? this.#sliders.show(event) : this.output.add(event);
    const streams = purpose === "run";
    this.editor.markLine(null);
    if (streams) this.output.begin();
    const outcome = await run((event) => {
      events.push(event);
      if (streams) present(event);
    });
    const { status, where, trace } = outcome;
    if (trace) {
      this.root.classList.add("stepping");
      this.standDown();
      this.#stepper.show(trace);
      return outcome;
    }
    if (!streams) {
      this.output.begin();
      events.forEach(present);
    }
    if (status === "stopped" && !events.length) present({ type: "notice", text: "Stopped." });
    this.output.end();
    // After an error they stay, so that the one that caused it can be dragged back.
    if (status === "ok") this.#sliders.keepOnly(events);
    this.#stopper = null;
    const ran = status === "ok" || status === "error";
    if (!this.#pending) this.#toolbar.settle(ran ? LABELS[where] : "");
    if (purpose === "step") announce(this.output.summary());
    return outcome;
  }
}
