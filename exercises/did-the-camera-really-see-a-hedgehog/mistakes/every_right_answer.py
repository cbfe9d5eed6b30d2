"""You count every right answer as a true positive, even a cat called a cat. Only the animal that
was asked for is positive. The other right answers are true negatives, and are in neither share."""


def precision_recall(actual, predicted, animal):
    pairs = list(zip(actual, predicted))
    tp = sum(truth == guess for truth, guess in pairs)
    fp = sum(guess == animal != truth for truth, guess in pairs)
    fn = sum(truth == animal != guess for truth, guess in pairs)
    return share(tp, tp + fp), share(tp, tp + fn)
