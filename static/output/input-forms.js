/** The two forms for answering input(): one line at a time, or all the lines before the run. */

import { button, element } from "../dom.js";

/**
 * @param {HTMLElement} host
 * @param {string} prompt
 * @param {AbortSignal} [signal]
 * @returns {Promise<string | null>} null if the run was stopped.
 */
export async function askLine(host, prompt, signal) {
  const field = element("input", { type: "text", ...NO_AUTOCORRECT });
  const text = prompt.trim()
    ? element("span", {}, prompt)
    : element("span", { class: "muted" }, "Type a line:");
  const form = element(
    "form",
    { class: "output-input-line" },
    element("label", {}, text, field),
    element("button", { class: "button small" }, "Enter"),
  );
  return (await waitForSubmit(host, form, field, signal)) ? field.value : null;
}

/**
 * @param {HTMLElement} host
 * @param {string[]} earlier The lines that were given last time.
 * @param {AbortSignal} [signal]
 * @returns {Promise<string[] | null>} null if the run was stopped or cancelled.
 */
export async function askLines(host, earlier, signal) {
  const field = element("textarea", { rows: "3", ...NO_AUTOCORRECT }, earlier.join("\n"));
  const text =
    "This code calls input(), but cannot wait for you here. Type one answer per line.";
  const cancel = button("Cancel", () => form.reset(), "quiet small");
  const submit = element("button", { class: "button small" }, "Run with these answers");
  const form = element(
    "form",
    { class: "output-input-lines" },
    element("label", {}, text, field),
    element("div", { class: "actions" }, submit, cancel),
  );
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.shiftKey) return;
    event.preventDefault();
    form.requestSubmit();
  });
  if (!(await waitForSubmit(host, form, field, signal))) return null;
  return field.value.replace(/\n$/, "").split("\n");
}

const NO_AUTOCORRECT = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

/**
 * Show the form until it is submitted or cancelled, then restore the focus. True if submitted.
 * @param {HTMLElement} host
 * @param {HTMLFormElement} form
 * @param {HTMLElement} field
 * @param {AbortSignal} [signal]
 * @returns {Promise<boolean>}
 */
async function waitForSubmit(host, form, field, signal) {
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
