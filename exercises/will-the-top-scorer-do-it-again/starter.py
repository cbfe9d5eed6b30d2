def expected_mark(mark, mock, final, r):
    """The mark in the final that the regression line predicts."""
    # Your code here.
