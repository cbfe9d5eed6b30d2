/**
 * Makes Tab indent without trapping the keyboard focus. Tab moves to the next control until the
 * user types or clicks in the editor, and again after Escape.
 */

import { indentLess, indentMore } from "@codemirror/commands";
import { Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

const NEUTRAL_KEYS = new Set(["Tab", "Shift", "Control", "Alt", "Meta"]);

export function tabKey() {
  let editing = false;
  return [
    Prec.highest(
      EditorView.domEventObservers({
        blur(_, view) {
          // Switching to another window and back does not end the edit.
          if (view.root.activeElement !== view.contentDOM) editing = false;
        },
        pointerdown: () => void (editing = true),
        keydown({ key }) {
          if (!NEUTRAL_KEYS.has(key)) editing = key !== "Escape";
        },
      }),
    ),
    keymap.of([
      {
        key: "Tab",
        run: (view) => editing && indentMore(view),
        shift: (view) => editing && indentLess(view),
      },
    ]),
  ];
}
