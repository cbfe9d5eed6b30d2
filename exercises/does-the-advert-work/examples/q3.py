# %% Adjusting shrinks the gap
# failure: The coefficient should be under 30, and its standard error positive.
assert adjusted is not ... and error is not ...
assert 0 < adjusted < 30 and error > 0
