"""Tries candidates on the public cases, and keeps the smallest that passes.

The nearest correct programs give a first repair quickly: each is the learner's program with some
edits, and the edits that are not needed are taken back. A search of small edits then looks for a
smaller one. It goes on from each edit that gets more cases right, so it can fix several mistakes.
"""

import heapq
import math
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations, count

from grader.kinds.interface import PublicCases
from grader.repair.alignment import Alignment
from grader.repair.donors import Donor, adapt, nearest, with_function
from grader.repair.patch import Original
from grader.repair.program import Program, block_end, functions, line_numbers, tidy, to_files
from grader.repair.statement_edits import neighbours

NEAREST_DONORS = 6
SMALL_ENOUGH = 5
"""No repair of two lines is smaller than this, so the search can end."""
BORROWED_FROM = 3
MAX_PAIRS = 40
PROBES = 3
"""A candidate is first tried on this many cases, which is enough to reject most."""
TRIALS_FOR_WHOLE_PROGRAM = 4_000
"""The search goes on for this many trials, times the square of the share of the program that its
best repair changes. A large repair is the most likely to have a smaller one."""
PROGRESS = {"passed": 2, "wrong": 1}
"""A wrong answer is nearer to a right one than a crash is."""


class _PastDeadline(Exception):
    pass


class RepairSearch:
    def __init__(
        self, original: Original, donors: Sequence[Donor], cases: PublicCases, deadline: float
    ) -> None:
        self._deadline = deadline
        self.best: Program | None = None
        self.best_size = math.inf
        self._original, self._donors, self._cases = original, donors, cases
        self._probes = list(range(min(PROBES, cases.count)))
        self._results: dict[tuple[str, ...], dict[int, int]] = {}
        self._rejected: set[Program] = set()
        self._trials = 0

    def run(self) -> bool:
        """Leaves the result in `best`. Returns False if the deadline cut the search short."""
        with suppress(_PastDeadline):
            self._search()
            return True
        return False

    def _search(self) -> None:
        program, spans = self._original.program, functions(self._original.program)
        donors = nearest(self._donors, program)[:NEAREST_DONORS]
        # The nearest donor comes first, since it shows where to look, and bounds the size.
        for donor in donors[:1]:
            self._shrink(adapt(donor, program))
        if len(self._changed_functions()) < 2:
            self._search_edits(program, self._parts(), max_trials=0)
        for donor in donors[1:]:
            if self.best_size > SMALL_ENOUGH:
                self._shrink(adapt(donor, program))
        for name in self._changed_functions() if len(spans) > 1 else ():
            if self.best_size > SMALL_ENOUGH:
                self._improve_function(name)
        if self.best_size > SMALL_ENOUGH and len(self._changed_functions()) < 2:
            self._search_edits(program, self._parts())

    def _changed_functions(self) -> list[str]:
        spans = functions(self._original.program) if self.best else {}
        return [name for name, span in spans.items() if self._is_changed(span)]

    def _parts(self) -> list[str]:
        """Returns the functions to edit, and "" if there is code outside them."""
        changed = self._changed_functions()
        names = sorted(functions(self._original.program), key=lambda name: name not in changed)
        return [*names, ""] if self._has_top_level_code() else names

    def _is_changed(self, span: range) -> bool:
        """True if the best repair so far changes the function at these lines."""
        lines, best = self._original.program[span.start : span.stop], self.best or ()
        return all(best[x.start : x.stop] != lines for x in functions(best).values())

    def _has_top_level_code(self) -> bool:
        program = self._original.program
        inside = {index for span in functions(program).values() for index in span}
        rest = (x for index, x in enumerate(program) if index not in inside and not x.is_fixed)
        return any(line.keyword not in ("import", "from", "class") for line in rest)

    def _improve_function(self, name: str) -> None:
        """Looks for a smaller repair of one function, while the others stay repaired."""
        program = self._original.program
        if not self.best or name not in functions(self.best):
            return
        for donor in nearest(self._donors, program, name)[:NEAREST_DONORS]:
            self._shrink(with_function(donor, program, name, self.best))
        own, span = functions(program)[name], functions(self.best).get(name)
        if span and self._is_changed(own):
            lines = program[own.start : own.stop]
            self._search_edits((*self.best[: span.start], *lines, *self.best[span.stop :]), [name])

    def _shrink(self, target: Program) -> None:
        """Offers the fewest of the edits that lead to `target` which still pass."""
        alignment = Alignment(self._original.program, target)
        edits, groups = frozenset(range(alignment.edit_count)), alignment.groups()

        def works(chosen: frozenset[int]) -> bool:
            return self._passes(self._finish(alignment.apply(chosen)))

        while works(edits):
            # One group alone is often enough, even where no single group can be taken back.
            smaller = [*reversed(groups)] if len(edits) == alignment.edit_count else []
            edits = next(
                (x for x in smaller if self._may_win(alignment.apply(x)) and works(x)), edits
            )
            while True:
                before = edits
                for group in groups:
                    if group & edits and works(edits - group):
                        edits -= group
                left = [group for group in groups if group < edits]
                for one, other in list(combinations(left, 2))[:MAX_PAIRS]:
                    if one <= edits and other <= edits and works(edits - one - other):
                        edits -= one | other
                if edits == before:
                    break
            case_count = self._cases.count
            self._offer(self._finish(alignment.apply(edits)))
            if self._cases.count == case_count:
                return
            # A wider check has found a case that the result fails, so start again with that case.
            edits = frozenset(range(alignment.edit_count))

    def _search_edits(
        self, start: Program, names: Sequence[str], max_trials: int = TRIALS_FOR_WHOLE_PROGRAM
    ) -> None:
        """Tries each edit to the named parts, and goes on from those that get most cases right."""
        program, first_trial = self._original.program, self._trials
        donors = {x: self._adapted_versions(x) for x in names}
        order, seen, results_seen = count(), {start}, set()
        queue = [(0, 0.0, next(order), start)]

        def is_spent() -> bool:
            share = min(1, self.best_size / self._original.size)
            return self._trials - first_trial > max_trials * share**2

        while queue and not is_spent():
            *_, current = heapq.heappop(queue)
            progress = self._progress(current, range(self._cases.count))
            probes = _choose_probes(progress)
            for size, candidate in self._candidates(current, probes, donors, seen):
                if current != start and is_spent():
                    return
                if size >= self.best_size:
                    break
                seen.add(candidate)
                tried = zip(probes, self._progress(candidate, probes), strict=True)
                if not any(result > progress[case] for case, result in tried):
                    continue
                results = self._progress(candidate, range(self._cases.count))
                if min(results) == PROGRESS["passed"] and candidate not in self._rejected:
                    self._offer(candidate)
                    if self.best is candidate and current != program:
                        self._shrink(candidate)
                elif results not in results_seen:
                    results_seen.add(results)
                    heapq.heappush(queue, (-sum(results), size, next(order), candidate))

    def _candidates(
        self,
        program: Program,
        probes: Sequence[int],
        donors: dict[str, list[Program]],
        seen: set[Program],
    ) -> list[tuple[float, Program]]:
        """Returns the new programs that are one step away, each with its size, smallest first."""
        spans = {"": range(block_end(program, 0)), **functions(program)}
        found, run = [], self._cases.lines_run(to_files(program), probes)
        not_run = {i for i, place in enumerate(line_numbers(program)) if run and place not in run}
        for name in (name for name in donors if name in spans):
            for lines in neighbours(program, spans[name], donors[name], not_run):
                self._check_deadline()
                if (candidate := self._finish(tidy(lines))) and candidate not in seen:
                    found.append((self._original.patch_size(candidate), candidate))
        return sorted(dict.fromkeys(found), key=lambda pair: pair[0])

    def _adapted_versions(self, name: str) -> list[Program]:
        """Returns the nearest correct versions of one function, or of the whole program."""
        program, versions = self._original.program, []
        for donor in nearest(self._donors, program, name)[:BORROWED_FROM]:
            adapted = (
                with_function(donor, program, name, program) if name else adapt(donor, program)
            )
            span = functions(adapted)[name] if name else range(len(adapted))
            versions.append(adapted[span.start : span.stop])
        return versions

    def _finish(self, candidate: Program | None) -> Program | None:
        return candidate and self._original.without_dead_code(candidate)

    def _may_win(self, candidate: Program | None) -> bool:
        return candidate is not None and self._original.patch_size(candidate) < self.best_size

    def _check_deadline(self) -> None:
        if time.monotonic() > self._deadline:
            raise _PastDeadline

    def _progress(self, candidate: Program, numbers: Sequence[int]) -> tuple[int, ...]:
        """Returns how near the candidate is to passing each of these cases."""
        self._check_deadline()
        files = to_files(candidate)
        known = self._results.setdefault(tuple(files.values()), {})
        if new := [number for number in numbers if number not in known]:
            self._trials += 1
            verdicts = self._cases.screen(files, new)
            known |= {n: PROGRESS.get(x, 0) for n, x in zip(new, verdicts, strict=True)}
        return tuple(known[number] for number in numbers)

    def _passes(self, candidate: Program | None) -> bool:
        if candidate is None or candidate in self._rejected:
            return False
        for numbers in self._probes, range(self._cases.count):
            results = zip(numbers, self._progress(candidate, numbers), strict=True)
            if failed := [case for case, result in results if result != PROGRESS["passed"]]:
                # A case that has rejected one candidate is likely to reject the next.
                self._probes = list(dict.fromkeys([failed[0], *self._probes]))[:PROBES]
                return False
        return True

    def _offer(self, candidate: Program | None) -> None:
        """Keeps a candidate if it is the smallest so far, and passes the full public test."""
        if not candidate or not self._may_win(candidate) or self._original.bypasses_work(candidate):
            return
        if self._cases.confirm(to_files(candidate)):
            self.best, self.best_size = candidate, self._original.patch_size(candidate)
        else:
            self._rejected.add(candidate)


def _choose_probes(progress: Sequence[int]) -> list[int]:
    """Returns a few of the failing cases, of each kind and spread over the range."""
    failing = sorted((x, case) for case, x in enumerate(progress) if x != PROGRESS["passed"])
    steps = range(PROBES) if failing else ()
    return list(dict.fromkeys(failing[n * (len(failing) - 1) // (PROBES - 1)][1] for n in steps))
