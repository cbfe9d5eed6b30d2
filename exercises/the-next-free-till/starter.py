def leaving_times(minutes, tills):
    """When each customer finishes, in the order of the queue."""
    # Your code here.
