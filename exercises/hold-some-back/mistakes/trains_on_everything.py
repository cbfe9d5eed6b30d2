"""Your test set is right, but its examples are still in the training set. The model would have seen
the answers. Each example belongs in just one of the two."""


def split(items, every):
    return items, items[every - 1 :: every]
