/** Replays a recorded run a step at a time, forwards and backwards. */

import { announce, button, element } from "../dom.js";
import { renderError } from "../output/error.js";
import { createListing } from "./listing.js";
import { describeChanges, renderVariables } from "./variables.js";

/** @import { Step, Trace } from "../python/types.d.ts" */

/**
 * @param {HTMLElement} host
 * @param {{onClose?: () => void}} [options] `onClose` is called when the user closes the stepper.
 */
export function createStepper(host, { onClose } = {}) {
  host.classList.add("stepper");
  host.hidden = true;

  function close() {
    host.hidden = true;
    host.replaceChildren();
  }

  function closeByUser() {
    close();
    onClose?.();
  }

  host.addEventListener("keydown", ({ key }) => key === "Escape" && closeByUser());

  /** @param {Trace} trace */
  function show(trace) {
    /** @type {Step[]} Code that does not parse has no steps, but still has its error to show. */
    const steps = trace.steps.length
      ? trace.steps
      : [{ line: trace.error?.line ?? null, kind: "end", scopes: [], depth: 0, printed: 0 }];
    const last = steps.length - 1;
    const listing = createListing(trace.source);
    const position = element("input", { type: "range", max: `${last}`, "aria-label": "Step" });
    const back = button("Back", () => announce(goTo(position.valueAsNumber - 1)));
    const next = button("Next", () => announce(goTo(position.valueAsNumber + 1)), "primary small");
    const caption = element("p", { class: "stepper-caption" });
    const variables = element("div", { class: "stepper-variables", tabindex: "0" });
    const printed = element("pre", { tabindex: "0" });
    const errorPanel = element("div");

    /**
     * @param {number} wanted
     * @returns {string} A description of the step, for screen readers.
     */
    function goTo(wanted) {
      const index = Math.max(0, Math.min(wanted, last));
      const step = steps[index];
      const error = index === last ? trace.error : null;
      const count = `Step ${index + 1} of ${steps.length}`;
      const action = index === last ? describeEnding(trace) : describeStep(step);
      const changes = describeChanges(step, steps[index - 1]).slice(0, 3);
      const description = [`${count}.`, ...changes, action].join(" ");
      position.valueAsNumber = index;
      position.setAttribute("aria-valuetext", description);
      back.setAttribute("aria-disabled", `${index === 0}`);
      next.setAttribute("aria-disabled", `${index === last}`);
      caption.replaceChildren(element("span", {}, count), action);
      listing.mark(error?.line ?? step.line, Boolean(error) || step.kind === "exception");
      variables.replaceChildren(...renderVariables(step, steps[index - 1]));
      printed.textContent = trace.output.slice(0, step.printed);
      printed.scrollTop = printed.scrollHeight;
      errorPanel.replaceChildren(error ? renderError(error) : "");
      return description;
    }

    const controls = element("div", { class: "stepper-controls" }, back, next, position);
    controls.append(button("Close", closeByUser, "quiet small"));
    position.addEventListener("input", () => goTo(position.valueAsNumber));
    controls.addEventListener("keydown", ({ key, target }) => {
      const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (move && target !== position) announce(goTo(position.valueAsNumber + move));
    });
    const output = element("div", { class: "stepper-output" }, element("p", {}, "Output so far"));
    output.append(printed);
    const state = element("div", { class: "stepper-state" }, variables, output);
    host.replaceChildren(listing.element, controls, caption, state, errorPanel);
    host.hidden = false;
    announce(goTo(0));
    next.focus();
  }

  return { show, close };
}

/** @param {Step} step */
function describeStep({ kind, line, value, scopes }) {
  if (kind === "return") return `${scopes.at(-1)?.function || "The call"} returns ${value}.`;
  if (kind === "exception") return `Line ${line} raises ${value}.`;
  return `Line ${line} runs next.`;
}

/** @param {Trace} trace */
function describeEnding({ truncated, error }) {
  if (truncated) return "The recording stops here, before the end. Try smaller data.";
  return error ? "The code has stopped with an error." : "The code has finished.";
}
