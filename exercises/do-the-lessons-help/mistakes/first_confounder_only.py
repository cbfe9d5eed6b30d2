"""You adjust for only the first thing in each background row. Put all of them in the fit."""

right_pair = crude_and_adjusted


def crude_and_adjusted(lessons, background, lengths):
    return right_pair(lessons, [row[:1] for row in background], lengths)
