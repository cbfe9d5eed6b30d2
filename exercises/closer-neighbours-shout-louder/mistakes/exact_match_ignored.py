"""A row at distance 0 gets no voice in your vote. It is the best evidence there is, and should win
outright.
"""


def weight(distance):
    return 1 / distance if distance > 0 else 0
