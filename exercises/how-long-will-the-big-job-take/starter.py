def big_job_seconds(seconds, small, big, growth):
    """The time for `big` items, given the time for `small` items."""
    # Your code here.
