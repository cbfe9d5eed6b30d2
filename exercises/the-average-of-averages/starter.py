def overall_mean(means, sizes):
    """The mean mark of all the pupils in all the classes."""
    # Your code here.
