def steadiest(routes):
    """The name of the route whose times have the smallest variance."""
    # Your code here.
