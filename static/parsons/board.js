/** The two lists of a Parsons problem. To the drafts, it is an editor whose text is the program. */

import { announce, find, findAll } from "../dom.js";

/** `app/course/parsons.py` has it too. */
export const MAX_DEPTH = 6;
const INDENT = "    ";

/** @typedef {{index: number, depth: number}} Place A position in the program. */

export class Board {
  /** The line of the program that the buttons move. @type {HTMLElement | null} */
  selected = null;
  /** Every line, in the order in which the page offers them. */
  lines;
  /** @type {import("../editor/editor.js").ChangeListener[]} */
  #listeners = [];
  #source = "";
  #spare;
  #program;
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#spare = find(root, ".parsons-spare");
    this.#program = find(root, ".parsons-program");
    this.host = find(root, ".parsons-drafts");
    this.lines = findAll(this.#spare, "li");
    this.#arrange([]);
  }

  /** The lines of the program, in order. */
  get used() {
    return findAll(this.#program, "li");
  }

  get spare() {
    return findAll(this.#spare, "li");
  }

  /** Returns the program as it is shown. */
  get() {
    return this.used.map((line) => INDENT.repeat(depthOf(line)) + line.dataset.text).join("\n");
  }

  /** Shows a saved program, without any line that the author has since removed. @param {string} source */
  set(source) {
    if (source === this.#source) return;
    const unused = new Set(this.lines);
    const used = source.split("\n").flatMap((text) => {
      const line = [...unused].find((each) => each.dataset.text === text.trim());
      if (!line) return [];
      unused.delete(line);
      const depth = Math.floor(text.search(/\S/) / INDENT.length);
      line.style.setProperty("--depth", String(Math.min(depth, MAX_DEPTH)));
      return [line];
    });
    this.#arrange(used);
    this.#changed(source, true);
  }

  /** @param {import("../editor/editor.js").ChangeListener} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  focus() {
    focusLine(this.used[0] ?? this.lines[0]);
  }

  /** Returns a line's place, or null if it is not in the program. @param {HTMLElement} line */
  placeOf(line) {
    const index = this.used.indexOf(line);
    return index < 0 ? null : { index, depth: depthOf(line) };
  }

  /**
   * Puts a line at the nearest place that exists or, with null, takes it out of the program.
   * @param {HTMLElement} line @param {Place | null} place
   */
  move(line, place) {
    const used = this.used.filter((other) => other !== line);
    if (place) {
      used.splice(Math.max(place.index, 0), 0, line);
      line.style.setProperty("--depth", String(Math.max(0, Math.min(place.depth, MAX_DEPTH))));
      this.selected = line;
    }
    this.#arrange(used);
    announce(place ? this.#describe(line) : `Removed ${line.dataset.text}`);
    if (this.get() !== this.#source) this.#changed(this.get(), false);
  }

  /** @param {HTMLElement | null} line */
  select(line) {
    this.selected = line?.parentElement === this.#program ? line : null;
    for (const each of this.lines) each.classList.toggle("selected", each === this.selected);
    for (const button of findAll(this.#root, "[data-move]")) {
      button.setAttribute("aria-disabled", String(!this.selected));
    }
  }

  /** Marks an error's line until the next change. @param {number | null} number From 1. */
  markLine(number) {
    const marked = number && this.used[number - 1];
    for (const line of this.lines) line.classList.toggle("has-error", line === marked);
  }

  /** @param {HTMLElement[]} used */
  #arrange(used) {
    const focused = this.lines.find((line) => line.contains(document.activeElement));
    const spare = this.lines.filter((line) => !used.includes(line));
    this.#program.replaceChildren(...used);
    this.#spare.replaceChildren(...spare);
    for (const line of spare) line.style.removeProperty("--depth");
    for (const line of this.lines) {
      const button = find(line, "button");
      button.setAttribute("aria-label", this.#describe(line));
      button.setAttribute("aria-describedby", `${this.#root.dataset.parsons}-help`);
    }
    this.select(this.selected);
    if (focused) focusLine(focused, { preventScroll: true });
  }

  /** @param {HTMLElement} line */
  #describe(line) {
    const [place, { text }] = [this.placeOf(line), line.dataset];
    if (!place) return `Add ${text}`;
    return `Line ${place.index + 1} of ${this.used.length}, indent ${place.depth}: ${text}`;
  }

  /** @param {string} source @param {boolean} isReplacement */
  #changed(source, isReplacement) {
    this.#source = source;
    this.markLine(null);
    for (const listener of this.#listeners) listener(source, isReplacement);
  }
}

/** @param {HTMLElement} line */
export const depthOf = (line) => Number(line.style.getPropertyValue("--depth"));

/** @param {HTMLElement} line @param {FocusOptions} [options] */
export const focusLine = (line, options) => find(line, "button").focus(options);
