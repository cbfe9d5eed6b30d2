def expected_mark(mark, mock, final, r):
    """The mark in the final that the regression line predicts."""
    mock_mean, mock_deviation = mock
    final_mean, final_deviation = final
    z = (mark - mock_mean) / mock_deviation
    return final_mean + r * z * final_deviation
