"""Measures a deadline night, with and without endless loops: `python -m benchmarks.deadline`.

Ten submissions arrive each second, while others read, save drafts and run server cells. A request
is sent at its own time, whether or not earlier ones have been answered. Both runs send the same
requests to one server, except that the first leaves out the endless ones.
"""

import argparse
import asyncio
import json
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.burst import LESSON, check_target
from benchmarks.deadline_load import SUBMISSION_SHARES, Load, Visit, write_course
from benchmarks.support.serving import Client, Server, serving

WARM_UP_SECONDS = 15
READING_SECONDS = 2
"""A learner opens the exercise this long before submitting."""
TARGET_KINDS = [*SUBMISSION_SHARES, "server cell"]


@dataclass
class Night:
    seconds: dict[tuple[str, str], list[float]] = field(default_factory=lambda: defaultdict(list))
    """The response times, by kind and outcome."""
    megabytes: float = 0

    def p95(self, kind: str) -> float:
        return statistics.quantiles(self.seconds[kind, "right"], n=20, method="inclusive")[-1]

    def describe(self, kind: str) -> str:
        times = self.seconds[kind, "right"]
        figures = statistics.median(times), self.p95(kind), max(times)
        return "".join(f"{1000 * each:8.0f}" for each in figures)


async def send(visit: Visit, client: Client, token: str) -> None:
    """Sends a request, and raises unless the reply is what its code deserves."""
    if visit.action == "page":
        await client.send("GET", LESSON, token)
    elif visit.action == "draft":
        await client.send("PUT", "/api/ui/drafts", token, {"page": visit.slug, "source": token})
    elif visit.action == "cell":
        body = {"lesson": "ml/3", "cells": [{"name": "cell", "source": visit.code}]}
        try:
            [events] = json.loads(await client.send("POST", "/api/ui/cells", token, body))["events"]
        except RuntimeError as error:
            # A loop that waits long for a place behind other loops is told that the server is busy.
            if visit.outcome == "endless" and " 429 " in str(error):
                return
            raise
        expected = {"right": None, "wrong": "ZeroDivisionError", "endless": "TimeoutError"}
        if events[-1].get("error", {}).get("kind") != expected[visit.outcome]:
            raise RuntimeError(f"{visit} gave {events}")
    else:
        reply = await client.submit(token, visit.slug, visit.code)
        is_stopped = reply["verdict"] == "too_slow" or "TimeoutError" in json.dumps(reply)
        got = "right" if reply["verdict"] == "passed" else "endless" if is_stopped else "wrong"
        if got != visit.outcome or reply["verdict"] == "grader_error":
            raise RuntimeError(f"{visit} got {reply}")


async def run_night(server: Server, visits: list[Visit]) -> Night:
    night = Night()
    with closing(await Client.connect(server.port)) as client:
        tokens = [await client.create_guest() for _ in visits]
    start = time.perf_counter() + READING_SECONDS

    async def play(visit: Visit, token: str) -> None:
        due = start + visit.at
        await asyncio.sleep(due - READING_SECONDS - time.perf_counter())
        with closing(await Client.connect(server.port)) as client:
            if visit.action == "submission":
                await client.send("GET", f"/exercises/{visit.slug}", token)
            await asyncio.sleep(due - time.perf_counter())
            await send(visit, client, token)
        night.seconds[visit.kind, visit.outcome].append(time.perf_counter() - due)

    played = asyncio.gather(*map(play, visits, tokens))
    while not played.done():
        night.megabytes = max(night.megabytes, await asyncio.to_thread(server.megabytes))
        await asyncio.wait([played], timeout=5)
    await played
    return night


def without_loops(visits: list[Visit]) -> list[Visit]:
    return [visit for visit in visits if visit.outcome != "endless"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=120, help="the length of each run")
    seconds = parser.parse_args().seconds
    with tempfile.TemporaryDirectory() as folder:
        course = write_course(Path(folder, "course"))
        load = Load(course)
        warm_up, visits = load.visits(WARM_UP_SECONDS), load.visits(seconds)
        with serving(course, Path(folder, "data")) as server:
            asyncio.run(run_night(server, without_loops(warm_up)))
            calm = asyncio.run(run_night(server, without_loops(visits)))
            looping = asyncio.run(run_night(server, visits))
    print(f"{'Right answers, in ms':20}{'without loops':>24}{'with loops':>24}")
    print(f"{'':14}{'count':>6}" + f"{'median':>8}{'p95':>8}{'worst':>8}" * 2)
    for kind in [*TARGET_KINDS, "page", "draft"]:
        count = len(calm.seconds[kind, "right"])
        print(f"{kind:14}{count:6}{calm.describe(kind)}{looping.describe(kind)}")
    loops = [x for (_, outcome), xs in looping.seconds.items() if outcome == "endless" for x in xs]
    median, worst = statistics.median(loops), max(loops)
    print(
        f"{len(loops)} loops were answered in {median:.0f} s at the median, {worst:.0f} s at worst"
    )
    print(f"Memory without loops: {calm.megabytes:.0f} MB\n")
    met = [
        check_target(f"{kind}: p95, relative to no loops", looping.p95(kind) / calm.p95(kind), 0, 3)
        for kind in TARGET_KINDS
    ]
    met.append(check_target("memory in MB", max(calm.megabytes, looping.megabytes), at_most=800))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
