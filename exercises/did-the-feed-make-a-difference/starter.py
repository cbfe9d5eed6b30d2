def exact_p_value(fed, plain):
    """The share of all deals with a gap as extreme as the real one."""
    # Your code here.
