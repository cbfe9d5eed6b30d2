def economy_and_error(km, litres, resamples):
    """The van's economy, and its bootstrap standard error."""
    # Your code here.
