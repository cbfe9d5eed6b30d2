def split_table(rows, label_at):
    """The features X and the labels y."""
    # Your code here.
