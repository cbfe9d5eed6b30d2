"""You use the tanh kernel, which is a smooth step and is poor at enclosing anything. Try the kernel
that is a bump.
"""


def classify_rings(X_train, y_train, X_new):
    return SVC(kernel="sigmoid").fit(X_train, y_train).predict(X_new)
