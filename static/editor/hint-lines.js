/** Highlights the lines that a hint points to. The marks follow their lines through edits. */

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

/** @type {import("@codemirror/state").StateEffectType<number[]>} The lines' start offsets. */
export const setHintLines = StateEffect.define();

const mark = Decoration.line({ class: "hint-line" });

export const hintLines = StateField.define({
  create: () => Decoration.none,
  update(marks, { changes, effects, state }) {
    const effect = effects.find((each) => each.is(setHintLines));
    /** @type {number[]} */
    const offsets = effect ? effect.value : [];
    for (const each = marks.map(changes).iter(); !effect && each.value; each.next()) {
      offsets.push(each.from);
    }
    const starts = new Set(offsets.map((offset) => state.doc.lineAt(offset).from));
    return Decoration.set([...starts].map((start) => mark.range(start)), true);
  },
  provide: (field) => EditorView.decorations.from(field),
});
