import math


def copy_nearest(train):
    """A model that copies the label of the nearest example."""

    def predict(query):
        def distance(example):
            return math.dist(query, example[0])

        return min(train, key=distance)[1]

    return predict
