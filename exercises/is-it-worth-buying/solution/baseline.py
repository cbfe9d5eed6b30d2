def majority(train):
    """A model that always gives the commonest label in train."""
    labels = [label for features, label in train]
    commonest = max(labels, key=labels.count)

    def predict(query):
        return commonest

    return predict
