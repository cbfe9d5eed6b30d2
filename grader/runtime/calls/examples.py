"""Tries a learner's code on a recorded public case, where there is no check and no solution."""

import json
from typing import Any

from ..schemas import Error
from .compare import difference
from .replies import Outcome, describe_case, read_reply
from .session import Call, Session

SUBMISSION = "submission.py"


def not_loaded(error: Error | None, missing: list[str]) -> dict[str, Any] | None:
    """The verdict on code that cannot be tried at all, worded alike in the page and the grader."""
    if error:
        place = f" at line {error['line']}" if error["line"] else ""
        frames = error["frames"]
        if error["kind"] in ("SyntaxError", "IndentationError", "TabError") and len(frames) < 2:
            verdict, message = "invalid", f"Python cannot read your code{place}."
        elif error["kind"] == "ModuleNotFoundError":
            verdict, message = "invalid", f"Your code imports something unavailable{place}."
        else:
            verdict, message = "crashed", f"Your code stopped{place}, before any check could run."
        return {"verdict": verdict, "message": message, "error": error}
    if missing:
        names = " or ".join(missing)
        message = f"Your code does not define {names}. Keep the names that the starter has."
        return {"verdict": "invalid", "message": message}
    return None


def try_example(source: str, recording: str) -> dict[str, Any]:
    """A verdict, with either the case or the reason why the code could not be tried."""
    recorded = json.loads(recording)
    printed: list[str] = []
    session = Session(SUBMISSION, printed.append)
    try:
        if refusal := not_loaded(session.load(source), session.missing(recorded["names"])):
            return refusal
        printed.clear()
        session.begin(recorded["seed"])
        return _replay(session, recorded, printed)
    except MemoryError:
        return {"verdict": "out_of_memory", "message": "Your code ran out of memory."}


def _replay(session: Session, recorded: dict[str, Any], printed: list[str]) -> dict[str, Any]:
    tolerance, script = recorded["tolerance"], []
    shown: tuple[str, Any, Any, Outcome] | None = None
    verdict = "passed"
    for step in recorded["steps"]:
        call = Call(step["target"], step["name"], step["want"], step["arguments"].encode())
        script.append(step["code"])
        expected = read_reply(step["reply"], call.want).value
        outcome = read_reply(session.reply(call), call.want)
        if outcome.failed or step["compared"]:
            shown = "\n".join(filter(None, script)), call.want, expected, outcome
            if outcome.failed or difference(expected, outcome.value, tolerance):
                verdict = "crashed" if outcome.raised else "wrong"
                break
    assert shown, "a recording compares at least one call"
    return {"verdict": verdict, "case": describe_case(*shown, "".join(printed), tolerance)}
