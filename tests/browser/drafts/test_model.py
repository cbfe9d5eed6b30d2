"""Runs model.js: the real client code against a real server, in a seeded random order of events."""

import json
import os
import subprocess
from pathlib import Path

import pytest

SEEDS = range(1, 1 + int(os.environ.get("ETUDE_TEST_SEEDS", "3")))


def run_model(site, seeds, fault=None):
    options = json.dumps({"url": site.url, "seeds": list(seeds), "fault": fault})
    here = Path(__file__).parent
    command = ["node", here / "model.js", options]
    return subprocess.run(command, cwd=here.parents[2], capture_output=True, text=True)


def test_no_order_of_events_loses_text_or_repeats_a_submission(small_site):
    result = run_model(small_site, SEEDS)
    assert result.returncode == 0, result.stdout + result.stderr


# For each failure: a seed that finds it, and the change to the client that causes it.
FAULTS = {
    "Typed text was lost": (
        1,
        ["draft.js", "shown.writer === last?.writer && shown.sequence === last.sequence", "last"],
    ),
    "Someone else's text was saved": (5, ["api.js", '"Etude-User"', '"Ignored"']),
    "Code was submitted twice": (4, ["submit.js", "store(PREFIX + press.key, press);", ""]),
}


@pytest.mark.parametrize("failure", FAULTS)
def test_the_model_fails_if_the_client_breaks_the_rule(small_site, failure):
    seed, fault = FAULTS[failure]
    result = run_model(small_site, [seed], fault)
    assert failure in result.stdout, result.stderr
