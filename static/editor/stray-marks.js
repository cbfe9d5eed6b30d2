/** Marks stray characters in the editor, with a panel that explains them and mends them all. */

import { StateField } from "@codemirror/state";
import { Decoration, EditorView, showPanel } from "@codemirror/view";
import { announce, button, element } from "../dom.js";
import { findStrays } from "./strays.js";

/** @type {Record<import("./strays.js").Kind, string>} */
const EXPLANATIONS = {
  quote: `Python needs straight quotes (" or '), not curly ones.`,
  space: "Python cannot read this kind of space, though it looks ordinary or is invisible.",
  dash: "Python needs a plain minus sign (-), not a dash.",
  tab: "Tabs and spaces are mixed, so Python cannot tell how far these lines are indented.",
  prompt: "A prompt such as >>> is printed by the console, and is not part of the code.",
};

const mark = Decoration.mark({ class: "stray" });

export const strayMarks = StateField.define({
  create: (state) => findStrays(state.doc.toString()),
  update: (strays, { docChanged, newDoc }) => (docChanged ? findStrays(newDoc.toString()) : strays),
  provide: (field) => [
    EditorView.decorations.from(field, (strays) =>
      Decoration.set(strays.map(({ from, to }) => mark.range(from, to))),
    ),
    showPanel.from(field, (strays) => (strays.length ? panel : null)),
  ],
});

/**
 * @param {EditorView} view
 * @returns {import("@codemirror/view").Panel}
 */
function panel(view) {
  const words = element("div");
  const fix = button("Fix it", () => {
    view.dispatch({ changes: view.state.field(strayMarks), userEvent: "fix" });
    view.focus();
    announce("Fixed.");
  });
  const explain = () => words.replaceChildren(...explanations(view.state));
  explain();
  announce(words.textContent ?? "");
  return {
    dom: element("div", { class: "strays" }, words, fix),
    update: ({ docChanged }) => void (docChanged && explain()),
  };
}

/**
 * One paragraph for each kind, naming the first line that has it.
 * @param {import("@codemirror/state").EditorState} state
 */
function explanations(state) {
  const strays = state.field(strayMarks);
  return Object.entries(EXPLANATIONS).flatMap(([kind, text]) => {
    const first = strays.find((stray) => stray.kind === kind);
    return first ? [element("p", {}, `Line ${state.doc.lineAt(first.from).number}: ${text} `)] : [];
  });
}
