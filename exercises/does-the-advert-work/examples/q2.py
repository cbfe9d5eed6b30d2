# %% The gap is a positive number
# failure: Take the mean without the advert away from the mean with it.
assert crude is not ... and 0 < crude < 100
