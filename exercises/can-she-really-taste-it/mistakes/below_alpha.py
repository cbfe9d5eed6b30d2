"""You ask for a guesser's chance to be below alpha. A chance of exactly alpha is allowed."""


def pass_mark(cups, alpha):
    return sum(chance_of_passing(mark, cups, 0.5) >= alpha for mark in range(cups + 1))
