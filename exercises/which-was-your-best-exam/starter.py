def best_exam(yours, everyone):
    """The exam in which your z-score is highest, and that z-score."""
    # Your code here.
