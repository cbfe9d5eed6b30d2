/** Highlights paste errors in the editor, with a panel that explains them and can fix them all. */

import { StateField } from "@codemirror/state";
import { Decoration, EditorView, showPanel } from "@codemirror/view";
import { announce, button, element } from "../dom.js";
import { findPasteErrors } from "./paste-errors.js";

/** @type {Record<import("./paste-errors.js").PasteErrorKind, string>} */
const EXPLANATIONS = {
  quote: `Python needs straight quotes (" or '), not curly ones.`,
  space: "Python cannot read this kind of space, though it looks ordinary or is invisible.",
  dash: "Python needs a plain minus sign (-), not a dash.",
  tab: "Tabs and spaces are mixed, so Python cannot tell how far these lines are indented.",
  prompt: "A prompt such as >>> is printed by the console, and is not part of the code.",
};

const mark = Decoration.mark({ class: "paste-error" });

export const pasteErrorMarks = StateField.define({
  create: (state) => findPasteErrors(state.doc.toString()),
  update: (errors, { docChanged, newDoc }) =>
    docChanged ? findPasteErrors(newDoc.toString()) : errors,
  provide: (field) => [
    EditorView.decorations.from(field, (errors) =>
      Decoration.set(errors.map(({ from, to }) => mark.range(from, to))),
    ),
    showPanel.from(field, (errors) => (errors.length ? panel : null)),
  ],
});

/**
 * @param {EditorView} view
 * @returns {import("@codemirror/view").Panel}
 */
function panel(view) {
  const text = element("div");
  const fix = button("Fix it", () => {
    view.dispatch({ changes: view.state.field(pasteErrorMarks), userEvent: "fix" });
    view.focus();
    announce("Fixed.");
  });
  const explain = () => text.replaceChildren(...explanations(view.state));
  explain();
  announce(text.textContent ?? "");
  return {
    dom: element("div", { class: "paste-error-panel" }, text, fix),
    update: ({ docChanged }) => void (docChanged && explain()),
  };
}

/**
 * Returns one paragraph for each kind of error, naming the first line where it occurs.
 * @param {import("@codemirror/state").EditorState} state
 */
function explanations(state) {
  const errors = state.field(pasteErrorMarks);
  return Object.entries(EXPLANATIONS).flatMap(([kind, explanation]) => {
    const first = errors.find((error) => error.kind === kind);
    if (!first) return [];
    return [element("p", {}, `Line ${state.doc.lineAt(first.from).number}: ${explanation} `)];
  });
}
