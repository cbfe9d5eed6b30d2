"""You leave a row out of the training data whenever it equals a held-out row, as `not in` does. An
equal row in another fold should still vote. Split by row number.
"""


def split(examples, fold, folds):
    held_out = examples[fold::folds]
    return [example for example in examples if example not in held_out], held_out
