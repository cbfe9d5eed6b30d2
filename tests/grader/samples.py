"""Small exercises for testing the grader itself."""

from textwrap import dedent

from grader.exercise import Exercise


def exercise(check, solution, **rest):
    imports = "from grader import *; "
    return Exercise("sample", imports + dedent(check), dedent(solution), **rest)


MEAN = exercise(
    """
    @check("Finds the mean", cases=8, weight=3)
    def typical(code, rng):
        return code.mean([rng.randint(10**6, 10**7) for _ in range(rng.size(2, 30))])

    @check("Refuses an empty list", cases=1)
    def empty(code, rng):
        return raised(code.mean, [])
    """,
    """
    def mean(xs):
        if not xs:
            raise ValueError("no values")
        return sum(xs) / len(xs)
    """,
    starter="def mean(xs): ...",
    packages=("numpy",),
    mistakes={
        "floor": '"""Use /, not //."""\ndef mean(xs, right=mean):\n    return right(xs) // 1',
        "unguarded": '"""An empty list needs its own branch."""\n'
        "def mean(xs):\n    return sum(xs) / len(xs)",
    },
)

TALLY = exercise(
    """
    @check("Adds up")
    def adds(code, rng):
        tally = code.Tally()
        for _ in range(rng.size(1, 5)):
            tally.add(rng.randint(1, 9))
        return tally.total()

    @check("Returns itself", cases=1)
    def chains(code, rng):
        tally = code.Tally()
        return tally.add(1) is tally

    @check("Merges another tally", cases=1)
    def merges(code, rng):
        one, other = code.Tally(), code.Tally().add(4)
        one.merge(other)
        return attribute(one, "count")
    """,
    """
    class Tally:
        def __init__(self):
            self.count = 0

        def add(self, amount):
            self.count += amount
            return self

        def merge(self, other):
            self.count += other.count

        def total(self):
            return self.count
    """,
)


def mean(body, before=""):
    """Returns a submission to MEAN that handles the empty list, and then runs `body`."""
    return f"{before}\ndef mean(xs):\n    if not len(xs): raise ValueError\n    {body}\n"
