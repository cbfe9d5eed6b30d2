def first_repeat(tickets):
    """The first number to be seen for a second time, or None."""
    # Your code here.
