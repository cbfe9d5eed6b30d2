/** The two ways of answering input(): as it asks, or all the lines beforehand. */

import { button, element } from "../dom.js";

/**
 * @param {HTMLElement} host
 * @param {string} prompt
 * @param {AbortSignal} [signal]
 * @returns {Promise<string | null>} null if the run was stopped.
 */
export async function askLine(host, prompt, signal) {
  const field = element("input", { type: "text", ...VERBATIM });
  const words = prompt.trim()
    ? element("span", {}, prompt)
    : element("span", { class: "muted" }, "Type a line:");
  const form = element(
    "form",
    { class: "output-question" },
    element("label", {}, words, field),
    element("button", { class: "button small" }, "Enter"),
  );
  return (await submitted(host, form, field, signal)) ? field.value : null;
}

/**
 * @param {HTMLElement} host
 * @param {string[]} earlier The lines that were given last time.
 * @param {AbortSignal} [signal]
 * @returns {Promise<string[] | null>} null if the run was stopped or cancelled.
 */
export async function askLines(host, earlier, signal) {
  const field = element("textarea", { rows: "3", ...VERBATIM }, earlier.join("\n"));
  const words =
    "This code calls input(), and here it cannot wait for you. Give each answer a line.";
  const cancel = button("Cancel", () => form.reset(), "quiet small");
  const go = element("button", { class: "button small" }, "Run with these answers");
  const form = element(
    "form",
    { class: "output-questions" },
    element("label", {}, words, field),
    element("div", { class: "actions" }, go, cancel),
  );
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.shiftKey) return;
    event.preventDefault();
    form.requestSubmit();
  });
  if (!(await submitted(host, form, field, signal))) return null;
  return field.value.replace(/\n$/, "").split("\n");
}

const VERBATIM = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

/**
 * Shows the form until it is answered, then puts the focus back where it was.
 * @param {HTMLElement} host
 * @param {HTMLFormElement} form
 * @param {HTMLElement} field
 * @param {AbortSignal} [signal]
 * @returns {Promise<boolean>}
 */
async function submitted(host, form, field, signal) {
  if (signal?.aborted) return false;
  const focused = document.activeElement;
  host.append(form);
  field.focus();
  const answered = await new Promise((resolve) => {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      resolve(true);
    });
    form.addEventListener("reset", () => resolve(false));
    signal?.addEventListener("abort", () => resolve(false), { once: true });
  });
  if (form.contains(document.activeElement) && focused instanceof HTMLElement) focused.focus();
  form.remove();
  return answered;
}
