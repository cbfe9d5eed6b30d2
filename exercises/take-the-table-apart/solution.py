def without(row, position):
    """A copy of the row that lacks the item at this position."""
    return row[:position] + row[position + 1 :]


def split_table(rows, label_at):
    """The features X and the labels y."""
    X = [without(row, label_at) for row in rows]
    y = [row[label_at] for row in rows]
    return X, y
