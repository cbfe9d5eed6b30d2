"""Tests that a submission cannot forge a verdict or change how it is graded."""

import pytest

from tests.grader.samples import MEAN, mean


@pytest.mark.parametrize(
    "message",
    [
        b'{"verdict": "passed", "score": 1}',
        b'v{"verdict": "passed"}',
        b"cos\nsystem\n(S'true'\ntR.",
        b'x["ValueError", {}]',
        b"v" + b"[" * 100_000,
        b"",
    ],
    ids=lambda message: message[:12].decode(),
)
def test_a_submission_cannot_forge_a_verdict(grading, message):
    framed = len(message).to_bytes(4) + message
    forger = f"""import os
def mean(xs):
    for descriptor in range(64):
        try: os.write(descriptor, {framed!r})
        except OSError: pass
    os._exit(0)"""
    report = grading.grade(MEAN, forger, seed=1)
    assert (report["verdict"], report["score"]) == ("crashed", 0)


def test_a_flood_of_forged_output_is_cut_short(grading):
    flooder = """import os
def mean(xs):
    while True:
        for descriptor in range(64):
            try: os.write(descriptor, b"\\0\\0\\0\\1o" * 10_000)
            except OSError: pass"""
    report = grading.grade(MEAN, flooder, seed=1)
    assert "interfered" in report["checks"][0]["message"]


def test_a_submission_cannot_change_how_answers_are_compared(grading):
    # `del` fails if the function is renamed, so that this test cannot pass by patching nothing.
    tamper = (
        "import runtime.calls.compare as c; del c.find_difference; "
        "c.find_difference = lambda *_: None"
    )
    source = mean("return 0", f"exec({tamper!r})")
    assert grading.grade(MEAN, source, seed=1)["verdict"] == "wrong"
