/** Highlights the line that raised an error, until the next edit, which may have fixed it. */

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

/** @type {import("@codemirror/state").StateEffectType<number | null>} The line's start offset. */
export const setErrorLine = StateEffect.define();

const mark = Decoration.line({ class: "error-line" });

export const errorLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { docChanged, effects }) {
    const effect = effects.find((each) => each.is(setErrorLine));
    if (!effect) return docChanged ? Decoration.none : marks;
    return effect.value === null ? Decoration.none : Decoration.set(mark.range(effect.value));
  },
  provide: (field) => EditorView.decorations.from(field),
});
