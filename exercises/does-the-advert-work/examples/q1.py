# %% The table has no gaps
# failure: Set days to a table without the rows that have a gap.
assert isinstance(days, pd.DataFrame) and not days.isna().any().any()
