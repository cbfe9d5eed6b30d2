def when_to_stop(losses, tolerance):
    """The step at which to stop, and the reason."""
    # Your code here.
