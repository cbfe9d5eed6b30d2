/** Shows what running code sends. All of it is the learner's, so none of it becomes markup. */

import { createFigure } from "../charts/figure.js";
import { element } from "../dom.js";
import { renderError } from "./error.js";
import { askLine, askLines } from "./questions.js";
import { renderTable } from "./table.js";

/** @import { CellEvent, PythonError } from "../python/types.d.ts" */
/** @typedef {ReturnType<typeof createOutput>} Output */

const MOST_SPOKEN = 300;

/**
 * @param {HTMLElement} host
 * @param {{onError?: (error: PythonError) => void}} [options]
 */
export function createOutput(host, { onError } = {}) {
  /** @type {ReturnType<typeof createFigure> | undefined} */
  let figure;
  /** @type {string[]} What a screen reader should hear, errors and notices first. */
  let spoken = [];
  let question = new AbortController();
  let isStale = false;
  let isFollowing = false;
  host.classList.add("output");

  function clear() {
    host.replaceChildren();
    host.classList.remove("stale");
    [spoken, isStale] = [[], false];
  }

  /** @param {CellEvent} event */
  function add(event) {
    if (event.type === "slider") return;
    if (isStale) clear();
    switch (event.type) {
      case "text":
        write(event.text, event.stream);
        return void spoken.push(event.text);
      case "value":
        write(event.text.replace(/\n?$/, "\n"), "value");
        return void spoken.push(event.text);
      case "notice":
        host.append(element("p", { class: "output-notice" }, event.text));
        return void spoken.unshift(event.text);
      case "error": {
        const { kind, message, line, explanation } = event.error;
        host.append(renderError(event.error));
        spoken.unshift(`${kind}${line ? ` on line ${line}` : ""}: ${message}. ${explanation}`);
        return onError?.(event.error);
      }
      case "image":
        host.append(element("img", { src: `data:image/png;base64,${event.png}`, alt: event.alt }));
        return void spoken.push(`Figure: ${event.alt}.`);
      case "table":
        host.append(renderTable(event));
        return void spoken.push(`A table with the columns ${event.columns.join(", ")}.`);
      case "chart":
        figure ??= createFigure();
        host.append(figure.element);
        figure.show(event);
        return void spoken.push(event.title ? `A chart: ${event.title}.` : "A chart.");
    }
  }

  /**
   * @param {string} text
   * @param {"out" | "err" | "value"} stream
   */
  function write(text, stream) {
    const last = host.lastElementChild;
    const block = last?.matches("pre")
      ? last
      : host.appendChild(element("pre", { class: "output-text", tabindex: "0" }));
    const isMidLine = block.lastChild?.textContent?.endsWith("\n") === false;
    if (stream === "value" && isMidLine) block.append("\n");
    follow(block);
    for (const [i, piece] of text.replaceAll("\r\n", "\n").split("\r").entries()) {
      if (i > 0) eraseLine(block);
      if (piece) block.append(stream === "err" ? element("span", {}, piece) : piece);
    }
  }

  /**
   * Keeps the newest text in view unless the reader has scrolled up. Measures once a frame.
   * @param {Element} block
   */
  function follow(block) {
    if (isFollowing || !block.firstChild) return;
    isFollowing = true;
    const wasAtEnd = block.scrollHeight - block.scrollTop - block.clientHeight < 8;
    requestAnimationFrame(() => {
      isFollowing = false;
      if (wasAtEnd) block.scrollTop = block.scrollHeight;
    });
  }

  return {
    add,
    clear,
    /** Starts a run. The old output stays until there is new, and its room is kept to the end. */
    begin() {
      host.style.minHeight = `${host.offsetHeight}px`;
      host.classList.add("stale");
      isStale = true;
    },
    end() {
      question.abort();
      if (isStale) clear();
      host.style.minHeight = "";
    },
    /**
     * Answers null if the run ends first.
     * @param {string} prompt
     */
    ask(prompt) {
      if (isStale) clear();
      question = new AbortController();
      return askLine(host, prompt, question.signal);
    },
    /**
     * @param {string[]} earlier
     * @param {AbortSignal} [signal]
     */
    askBeforehand: (earlier, signal) => askLines(host, earlier, signal),
    /** The output in a few words, to announce. */
    summary() {
      const words = spoken.slice(0, MOST_SPOKEN).join(" ").replace(/\s+/g, " ").trim();
      return words.length > MOST_SPOKEN ? `${words.slice(0, MOST_SPOKEN)}… and more.` : words;
    },
  };
}

/**
 * A carriage return starts the line again, which is how progress bars are drawn.
 * @param {Element} block
 */
function eraseLine(block) {
  for (let last = block.lastChild; last; last = block.lastChild) {
    const kept = last.textContent?.slice(0, last.textContent.lastIndexOf("\n") + 1);
    if (kept) return void (last.textContent = kept);
    last.remove();
  }
}
