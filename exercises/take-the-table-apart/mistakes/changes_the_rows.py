"""Your answer is right, but you take the labels out of the grower's own rows. pop and del change
the list that they are given. Make a copy of each row, or build a new one from slices."""


def split_table(rows, label_at):
    y = [row.pop(label_at) for row in rows]
    return rows, y
