"""Your neighbours all have the same voice, as in a plain vote. Add 1 / distance to a label's total,
where you now add 1.
"""


def weight(distance):
    return 1 if distance > 0 else math.inf
