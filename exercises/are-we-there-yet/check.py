from itertools import accumulate
from operator import sub

from grader import check


def judge(code, rng, ending):
    """A healthy start, then falls given in tolerances. Floats hold all these numbers exactly."""
    tolerance = rng.choice([0.5, 1, 2])
    falls = [rng.randint(2, 9) for _ in range(rng.size(0, 20))] + ending
    losses = accumulate((fall * tolerance for fall in falls), sub, initial=400)
    return code.when_to_stop(list(losses), tolerance)


@check("Stops at the first small fall", cases=6)
def converges(code, rng):
    return judge(code, rng, [[0.5, 0.25], [0, -3], [1, 0.75, 4]][rng.case % 3])


@check("Stops at the first rise, however small", cases=6)
def diverges(code, rng):
    return judge(code, rng, [[-3, -9], [-0.25, 5, 0], [-1], [-(2**-20)]][rng.case % 4])


@check("Says when the loss is still falling", cases=4)
def still_falling(code, rng):
    # A loss that is itself below the tolerance is no reason to stop.
    losses = [rng.randint(9, 99), 3, 0] if rng.case % 2 else [rng.randint(1, 99)]
    return judge(code, rng, [3, 1]), code.when_to_stop(losses, 1)
