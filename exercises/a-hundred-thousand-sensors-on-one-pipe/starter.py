def estimate_readings(positions, readings, queries, k):
    """For each query, the mean reading of its k nearest sensors."""
    # Your code here.
