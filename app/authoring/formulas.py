"""Judges maths with the very KaTeX that typesets it in the page, run by an embedded engine."""

from collections.abc import Iterable, Iterator

import quickjs

from app.bundled import bundled
from app.course.document import Formula
from app.course.model import Fault

OBJECTION = """(tex, displayMode) => {
  try {
    katex.renderToString(tex, { displayMode, output: "mathml", strict: "ignore" });
    return "";
  } catch (error) {
    return error.rawMessage ?? String(error);
  }
}"""
QUIET_CONSOLE = "globalThis.console = { log() {}, warn() {}, error() {} };"


class NoKatex(Exception):
    pass


def formula_faults(formulas: Iterable[Formula]) -> Iterator[Fault]:
    try:
        katex = bundled("static/dist/katex.min.js").read_text(encoding="utf-8")
    except FileNotFoundError:
        raise NoKatex("Etude's assets are not built, so maths cannot be checked.") from None
    engine = quickjs.Context()
    engine.eval(QUIET_CONSOLE + katex)
    objection_to = engine.eval(OBJECTION)
    for formula in formulas:
        if objection := objection_to(formula.tex, formula.displayed):
            cure = r"correct the TeX, or write \$ for a dollar sign"
            yield Fault(formula.file, formula.line, f"bad maths: {objection}; {cure}")
