"""All your rows are the same list. Multiplying a list of rows repeats the row without copying it,
so a count in one row shows up in all of them. Make a new list for each row."""


def confusion_matrix(counts, labels):
    matrix = [[0] * len(labels)] * len(labels)
    for (truth, guess), count in counts.items():
        matrix[labels.index(truth)][labels.index(guess)] += count
    return matrix
