from collections import Counter


def majority_baseline(y_train, y_test):
    k = min(Counter(y_train).most_common(2), key=lambda p: (-p[1], p[0]))[0]
    return k, y_test.count(k) / len(y_test)
