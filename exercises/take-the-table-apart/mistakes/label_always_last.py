"""You always take the last column as the label. It can be in any column: label_at says which."""


def split_table(rows, label_at):
    return [row[:-1] for row in rows], [row[-1] for row in rows]
