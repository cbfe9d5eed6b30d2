/** Shows the output of running code. The output is untrusted, so it is never treated as HTML. */

import { createFigure } from "../charts/figure.js";
import { element } from "../dom.js";
import { renderError } from "./error.js";
import { askLine, askLines } from "./input-forms.js";
import { renderTable } from "./table.js";

/** @import { CellEvent, PythonError } from "../python/types.d.ts" */
/** @typedef {ReturnType<typeof createOutput>} Output */

const MAX_SUMMARY_LENGTH = 300;

/**
 * @param {HTMLElement} host
 * @param {{onError?: (error: PythonError) => void}} [options]
 */
export function createOutput(host, { onError } = {}) {
  /** @type {ReturnType<typeof createFigure> | undefined} */
  let figure;
  /** @type {string[]} What a screen reader should hear, errors and notices first. */
  let announcements = [];
  let inputController = new AbortController();
  let isStale = false;
  let isScrollPending = false;
  host.classList.add("output");

  function clear() {
    host.replaceChildren();
    host.classList.remove("stale");
    [announcements, isStale] = [[], false];
  }

  /** @param {CellEvent} event */
  function add(event) {
    if (event.type === "slider") return;
    if (isStale) clear();
    switch (event.type) {
      case "text":
        write(event.text, event.stream);
        return void announcements.push(event.text);
      case "value":
        write(event.text.replace(/\n?$/, "\n"), "value");
        return void announcements.push(event.text);
      case "notice":
        host.append(element("p", { class: "output-notice" }, event.text));
        return void announcements.unshift(event.text);
      case "error": {
        const { kind, message, line, explanation } = event.error;
        host.append(renderError(event.error));
        const location = line ? ` on line ${line}` : "";
        announcements.unshift(`${kind}${location}: ${message}. ${explanation}`);
        return onError?.(event.error);
      }
      case "image":
        host.append(element("img", { src: `data:image/png;base64,${event.png}`, alt: event.alt }));
        return void announcements.push(`Figure: ${event.alt}.`);
      case "table":
        host.append(renderTable(event));
        return void announcements.push(`A table with the columns ${event.columns.join(", ")}.`);
      case "chart":
        figure ??= createFigure();
        host.append(figure.element);
        figure.show(event);
        return void announcements.push(event.title ? `A chart: ${event.title}.` : "A chart.");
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
    scrollToEnd(block);
    for (const [i, piece] of text.replaceAll("\r\n", "\n").split("\r").entries()) {
      if (i > 0) eraseLine(block);
      if (piece) block.append(stream === "err" ? element("span", {}, piece) : piece);
    }
  }

  /**
   * Keep the newest text in view, unless the user has scrolled up. Measures once per frame.
   * @param {Element} block
   */
  function scrollToEnd(block) {
    if (isScrollPending || !block.firstChild) return;
    isScrollPending = true;
    const wasAtEnd = block.scrollHeight - block.scrollTop - block.clientHeight < 8;
    requestAnimationFrame(() => {
      isScrollPending = false;
      if (wasAtEnd) block.scrollTop = block.scrollHeight;
    });
  }

  return {
    add,
    clear,
    /** Start a run. Keep the old output until new output arrives, and its height until the end. */
    begin() {
      host.style.minHeight = `${host.offsetHeight}px`;
      host.classList.add("stale");
      isStale = true;
    },
    end() {
      inputController.abort();
      if (isStale) clear();
      host.style.minHeight = "";
    },
    /**
     * Ask the user for one line. Resolves to null if the run ends first.
     * @param {string} prompt
     */
    ask(prompt) {
      if (isStale) clear();
      inputController = new AbortController();
      return askLine(host, prompt, inputController.signal);
    },
    /**
     * @param {string[]} earlier
     * @param {AbortSignal} [signal]
     */
    askInAdvance: (earlier, signal) => askLines(host, earlier, signal),
    /** Return a short version of the output for screen readers. */
    summary() {
      const text = announcements.slice(0, MAX_SUMMARY_LENGTH).join(" ").replace(/\s+/g, " ").trim();
      if (text.length <= MAX_SUMMARY_LENGTH) return text;
      return `${text.slice(0, MAX_SUMMARY_LENGTH)}… and more.`;
    },
  };
}

/**
 * Erase the current line after a carriage return, which is how progress bars are drawn.
 * @param {Element} block
 */
function eraseLine(block) {
  for (let last = block.lastChild; last; last = block.lastChild) {
    const kept = last.textContent?.slice(0, last.textContent.lastIndexOf("\n") + 1);
    if (kept) return void (last.textContent = kept);
    last.remove();
  }
}
