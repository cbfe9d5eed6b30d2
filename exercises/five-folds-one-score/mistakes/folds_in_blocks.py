"""You cut the rows into blocks, with the first few in one fold and the next few in another. If the
data is sorted, a block may hold only one label. Deal the rows out like cards: row i goes to fold i
% folds.
"""


def split(examples, fold, folds):
    size = len(examples) // folds
    start, end = fold * size, (fold + 1) * size
    return examples[:start] + examples[end:], examples[start:end]
