def chance_of_overload(weights, n, limit):
    """Roughly how likely n vehicles are to weigh more than the limit."""
    # Your code here.
