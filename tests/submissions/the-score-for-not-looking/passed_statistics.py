from statistics import fmean, multimode


def majority_baseline(y_train, y_test):
    label = min(multimode(y_train))
    return [label, fmean(each == label for each in y_test)]
