from grader import changes, check


def table(rng, features, label_at):
    rows = [[rng.randint(50, 99) / 10 for _ in range(features)] for _ in range(rng.size(1, 12))]
    for row in rows:
        row.insert(label_at, rng.choice(["apple", "pear", "quince"]))
    return rows


@check("Splits a table whose label comes last", cases=5)
def label_last(code, rng):
    features = rng.size(1, 5)
    return code.split_table(table(rng, features, features), features)


@check("Finds the label in any column", cases=6)
def label_anywhere(code, rng):
    label_at = (1, 0, 2)[rng.case % 3]
    return code.split_table(table(rng, rng.size(3, 5), label_at), label_at)


@check("Copes with labels that are numbers, and with repeats", cases=4)
def numbers(code, rng):
    # The label equals an earlier feature, which catches removing it by value.
    same, other, last = rng.sample(range(1, 20), 3)
    rows = [[same, other, same, last], [last, same, other, other], [same, other, same, last]]
    return code.split_table(rows, 2)


@check("Leaves the table unchanged", cases=3)
def unchanged(code, rng):
    rows = table(rng, 2, rng.case % 3)
    return code.split_table(rows, rng.case % 3), changes(code.split_table, rows, rng.case % 3)
