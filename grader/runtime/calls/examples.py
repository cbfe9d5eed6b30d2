"""Runs a learner's code on a recorded public case. The browser has no check and no solution."""

import json
from collections.abc import Sequence
from typing import Any

from ..rules.violations import Rules, describe_violation, find_violation
from ..schemas import Error
from ..wire_format import decode_reply, encode_message, step_from_json
from .compare import Comparison
from .replies import Outcome, describe_case, read_reply
from .session import Session


def describe_load_failure(
    error: Error | None, missing_names: Sequence[str]
) -> dict[str, Any] | None:
    """Returns the verdict and message for code that did not load, or None if it loaded.

    The browser and the grader both call this, so that they say the same thing.
    """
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
    if missing_names:
        names = " or ".join(missing_names)
        message = f"Your code does not define {names}. Keep the names that the starter has."
        return {"verdict": "invalid", "message": message}
    return None


def try_example(source: str, recording: str) -> dict[str, Any]:
    """Returns a verdict, with either the case or the reason why the code did not load."""
    recorded = json.loads(recording)
    printed: list[str] = []
    files = {recorded["file"]: source}
    if violation := find_violation(files, Rules(*recorded["rules"])):
        return describe_violation(violation, files)
    session = Session(files, recorded["file"], printed.append)
    session.object_classes = recorded["classes"]
    try:
        error = session.load(run=bool(recorded["names"]))
        if failure := describe_load_failure(error, session.missing_names(recorded["names"])):
            return failure
        printed.clear()
        session.start_case(recorded["seed"])
        return _replay(session, recorded, printed)
    except MemoryError:
        return {"verdict": "out_of_memory", "message": "Your code ran out of memory."}


def _replay(session: Session, recorded: dict[str, Any], printed: list[str]) -> dict[str, Any]:
    """Makes the recorded calls, and stops at the first that fails or gives a wrong answer."""
    comparison, script = Comparison(recorded["tolerance"], recorded["exact"]), []
    shown: tuple[str, Any, Any, Outcome] | None = None
    verdict = "passed"
    for step in recorded["steps"]:
        call, solution_reply = step_from_json(step)
        script.append(step["code"])
        expected = read_reply(solution_reply, call.query).value
        # Decoding shortens long errors, so this shows exactly what the grader would show.
        reply = decode_reply(encode_message(session.reply(call)))
        outcome = read_reply(reply, call.query)
        if outcome.failed or step["compared"]:
            shown = "\n".join(filter(None, script)), call.query, expected, outcome
            if outcome.failed or comparison.difference(expected, outcome.value):
                verdict = "crashed" if outcome.raised else "wrong"
                break
    assert shown, "a recording compares at least one call"
    return {"verdict": verdict, "case": describe_case(*shown, "".join(printed), comparison)}
