"""Turns a program's run into the result of a check, with a difference if it may be shown."""

from grader.kinds.programs.cases import ExpectedOutput, ProgramCase
from grader.kinds.programs.process import ProgramRun, TooMuchOutput
from grader.report import CheckResult, OutputDifference, Verdict
from grader.runtime.programs.difference import find_mismatch
from grader.runtime.programs.transcript import join_pieces
from grader.sandbox import OutOfMemory, TooSlow

MAX_SHOWN_LINES = 200
MAX_SHOWN_CHARACTERS = 10_000
LINES_BEFORE_DIFFERENCE = 3


def judge(
    case: ProgramCase, expected: ExpectedOutput, run: ProgramRun, weight: float, shown: bool
) -> CheckResult:
    """Returns the result. Unless it is `shown`, it holds nothing but how the run ended."""
    result = CheckResult(title=case.title, verdict=_verdict(expected, run), weight=weight)
    if result["verdict"] != "passed":
        result["message"] = "The output is wrong." if run.finished else run.describe_stop()
    if shown:
        _add_details(result, case, expected, run)
    return result


def _verdict(expected: ExpectedOutput, run: ProgramRun) -> Verdict:
    if run.finished:
        return "passed" if expected.accepts(run.transcript) else "wrong"
    match run.stop:
        case TooSlow():
            return "too_slow"
        case OutOfMemory():
            return "out_of_memory"
        case TooMuchOutput():
            return "wrong"
    return "crashed"


def _add_details(
    result: CheckResult, case: ProgramCase, expected: ExpectedOutput, run: ProgramRun
) -> None:
    if result["verdict"] == "passed":
        return
    wanted, printed, line, sentence = find_mismatch(expected.transcripts, run.transcript)
    if run.finished:
        result["message"] = sentence
    if run.error:
        result["error"] = run.error
    if errors := join_pieces(run.transcript, "error"):
        result["details"] = f"Standard error, which is not graded:\n{_excerpt(errors)}"
    # In a long output, leave out the start, so that the difference is in view.
    before = printed.split("\n")[: (line or 1) - 1]
    is_short = sum(map(len, before)) < MAX_SHOWN_CHARACTERS / 2
    in_view = is_short and len(before) < 2 * LINES_BEFORE_DIFFERENCE
    skipped = 0 if in_view else max(0, len(before) - LINES_BEFORE_DIFFERENCE)
    result["output"] = OutputDifference(
        input=_excerpt(case.stdin),
        expected=_excerpt(wanted, skipped),
        actual=_excerpt(printed, skipped),
        line=line - skipped + 1 if line and skipped else line,
    )
    if result["output"]["input"].rstrip("\n") != case.stdin.rstrip("\n"):
        result["output"]["input_is_cut"] = True


def _excerpt(text: str, skipped: int = 0) -> str:
    """Returns a text of limited size, with a note in place of its first `skipped` lines."""
    rest = text.split("\n")[skipped:]
    kept = "\n".join(rest[:MAX_SHOWN_LINES])[:MAX_SHOWN_CHARACTERS]
    cut = len(kept) < len("\n".join(rest).removesuffix("\n"))
    start = f"[The first {skipped:,} lines are right.]\n" if skipped else ""
    return start + kept + ("\n[The rest is not shown.]" if cut else "")
