/** Typesets TeX with KaTeX, which is downloaded only if the page has maths. */

import { findAll } from "./dom.js";

/** @param {ParentNode} root */
export async function typeset(root) {
  const formulas = () => findAll(root, ".math").filter((math) => !math.firstElementChild);
  if (!formulas().length) return;
  const { render } = await import("katex");
  for (const formula of formulas()) {
    const displayMode = formula.classList.contains("display");
    render(formula.textContent ?? "", formula, { displayMode, strict: false, throwOnError: false });
  }
}
