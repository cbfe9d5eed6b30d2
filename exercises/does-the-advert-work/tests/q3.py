# %% The coefficient allows for temperature and weather
# failure: Use the advert, the degrees and indicators for the weather, and nothing else.
assert abs(adjusted - 7.2630) < 0.01

# %% The standard error is the advert's
# failure: Take it from the same fit, and the same row, as the coefficient.
assert abs(error - 2.2208) < 0.01
