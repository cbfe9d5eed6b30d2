def league_table(teams):
    """The teams' names, from the top of the table to the bottom."""
    # Your code here.
