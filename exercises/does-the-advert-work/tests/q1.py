# %% Every complete day is kept, and no other
# failure: Leave out the rows with a gap in any column. Do not fill the gaps in.
assert len(days) == 84 and days["hires"].sum() == 4884
