"""The fold that you are testing is still in the training data, so each row finds itself among its
neighbours and the score flatters the model. Take the voters from the other folds only.
"""


def split(examples, fold, folds):
    return examples, examples[fold::folds]
