# %% It is the difference between the two means
# failure: Use days, not log, and do not round.
assert abs(crude - 36.7453) < 0.01
