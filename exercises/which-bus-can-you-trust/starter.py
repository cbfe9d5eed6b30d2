def steadiest(routes):
    """The name of the route with the smallest variance."""
    # Your code here.
