/** The mark on the line that raised. An edit clears it, since the error may be gone. */

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

/** @type {import("@codemirror/state").StateEffectType<number | null>} Where the line starts. */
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
