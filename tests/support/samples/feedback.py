"""Wrong answers to the sample course's `checks` exercise, for the tests of hints and groups."""

LOOP = """\
def mean(xs):
    total = 0
    for x in xs:
        total += x
    return total / len(xs)
"""
ROUNDS_DOWN = LOOP.replace("/", "//")
ALSO_ROUNDS_DOWN = "def mean(values):\n    return sum(values) // len(values)\n"
STARTS_AT_ONE = LOOP.replace("= 0", "= 1")
