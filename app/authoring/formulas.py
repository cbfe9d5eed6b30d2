"""Judges maths with the very KaTeX that typesets it in the page, run by an embedded engine."""

from collections.abc import Iterable, Iterator
from functools import cache

import quickjs

from app.bundled import bundled
from app.course.markdown.document import Formula
from app.course.model import CourseProblem

OBJECTION = """(tex, displayMode) => {
  try {
    katex.renderToString(tex, { displayMode, output: "mathml", strict: "ignore" });
    return "";
  } catch (error) {
    return error.rawMessage ?? String(error);
  }
}"""
QUIET_CONSOLE = "globalThis.console = { log() {}, warn() {}, error() {} };"


class KatexMissing(Exception):
    pass


class Katex:
    """Use it only in the thread that made it."""

    def __init__(self) -> None:
        try:
            script = bundled("static/dist/katex.min.js").read_text(encoding="utf-8")
        except FileNotFoundError:
            raise KatexMissing("Etude's assets are not built; run `make install`.") from None
        engine = quickjs.Context()
        engine.eval(QUIET_CONSOLE + script)
        self._objection_to = cache(engine.eval(OBJECTION))

    def faults(self, formulas: Iterable[Formula]) -> Iterator[CourseProblem]:
        for formula in formulas:
            if objection := self._objection_to(formula.tex, formula.displayed):
                message = rf"bad maths: {objection}; correct the TeX, or write \$ for a dollar sign"
                yield CourseProblem(formula.file, formula.line, message, blocking=False)
