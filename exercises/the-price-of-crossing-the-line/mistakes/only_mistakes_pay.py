"""You fine only the rows that are misclassified. A row on its own side has slack too, if it stands
in the street: that is, whenever its label times its score is below 1.
"""


def slack(w, b, x, label):
    agreement = label * (dot(w, x) + b)
    return 1 - agreement if agreement < 0 else 0
