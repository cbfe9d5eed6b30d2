def split_table(rows, label_at):
    X, y = [], []
    for row in rows:
        copy = list(row)
        y.append(copy.pop(label_at))
        X.append(copy)
    return [X, y]
