"""You count a mix-up between two other animals as a false negative. A cat taken for a fox is not a
missed hedgehog. A false negative needs the animal to have really been there."""


def precision_recall(actual, predicted, animal):
    pairs = list(zip(actual, predicted))
    tp = sum(truth == guess == animal for truth, guess in pairs)
    fn = sum(truth != guess != animal for truth, guess in pairs)
    return share(tp, predicted.count(animal)), share(tp, tp + fn)
