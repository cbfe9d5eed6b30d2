/** Shows the variables at one step of a recorded run. */

import { element } from "../dom.js";

/** @import { Scope, Step } from "../python/types.d.ts" */

/**
 * Render a table for each scope, innermost call first, and mark the variables that just changed.
 * @param {Step} step
 * @param {Step | undefined} previous
 */
export function renderVariables(step, previous) {
  const tables = step.scopes.flatMap((scope, depth) => {
    if (!scope.variables.length) return [];
    const before = previous && earlierValues(scope, previous.scopes[depth]);
    const rows = scope.variables.map(([name, value]) =>
      element(
        "tr",
        before && before.get(name) !== value ? { class: "changed" } : {},
        element("th", { scope: "row" }, name),
        element("td", {}, value),
      ),
    );
    const caption = scope.function ? `In ${scope.function}` : "Variables";
    const parts = [element("caption", {}, caption), element("tbody", {}, ...rows)];
    return element("table", { class: "stepper-scope" }, ...parts);
  });
  return tables.length ? tables.reverse() : [element("p", {}, "No variables yet.")];
}

/**
 * Return a sentence for each variable that just changed in the innermost scope.
 * @param {Step} step
 * @param {Step | undefined} previous
 */
export function describeChanges(step, previous) {
  const depth = step.scopes.length - 1;
  if (!previous || depth < 0) return [];
  const before = earlierValues(step.scopes[depth], previous.scopes[depth]);
  return step.scopes[depth].variables
    .filter(([name, value]) => before.get(name) !== value)
    .map(([name, value]) => `${name} is ${value}.`);
}

/**
 * @param {Scope} scope
 * @param {Scope | undefined} earlier
 */
const earlierValues = (scope, earlier) =>
  new Map(earlier?.function === scope.function ? earlier.variables : []);
