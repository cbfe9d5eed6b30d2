# %% Converts half a minute
# points: 1.5
# failure: Did you round?
# success: You kept the half.
assert minutes(30) == 0.5

# %% Converts two minutes
assert minutes(120) == 2
