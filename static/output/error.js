/** Renders an error for a beginner: what went wrong, on which of their lines, and what to do. */

import { element } from "../dom.js";

/** @import { Frame, PythonError } from "../python/types.d.ts" */

/** @param {PythonError} error */
export function renderError({ kind, message, frames, explanation }) {
  return element(
    "div",
    { class: "output-error" },
    element(
      "p",
      { class: "error-message" },
      element("strong", {}, kind),
      message && `: ${message}`,
    ),
    frames.length > 0 && element("ol", { class: "error-frames" }, ...frames.map(renderFrame)),
    explanation && element("p", { class: "error-explanation" }, ...withCode(explanation)),
  );
}

/** @param {Frame} frame */
function renderFrame({ file, line, function: name, code }) {
  const location = [file, `line ${line}`, name && `in ${name}`].filter(Boolean).join(", ");
  return element("li", {}, element("span", {}, location), element("code", {}, code));
}

/**
 * Split text into strings and <code> elements. The parts between backticks become code.
 * @param {string} text
 */
export const withCode = (text) =>
  text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? element("code", {}, part) : part));
