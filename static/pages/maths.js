/** Typesets the page's maths. Until then maths.css holds the page back, so that nothing jumps. */

import { findAll } from "../dom.js";
import { typeset } from "../maths.js";

try {
  await typeset(document);
  // Measuring lays the page out, which is what asks for the fonts.
  document.body.getBoundingClientRect();
  await document.fonts.ready;
} finally {
  document.documentElement.classList.add("typeset");
}

// Whatever scrolls sideways must be within reach of the keyboard.
const scrollers = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
  }
});
for (const each of findAll(document, ".math.display, .prose :is(table, pre.code)")) {
  scrollers.observe(each);
}
