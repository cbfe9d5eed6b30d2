from neighbours import table, with_constants

from grader import changes, check, raised


def fitted(code, X):
    """Ignores what fit returns, so that forgetting `return self` costs only its own check."""
    scaler = code.Scaler()
    scaler.fit(X)
    return scaler


@check("Scales new rows by the training mean and population deviation", weight=2)
def remembers(code, rng):
    X, X_new = table(rng, rng.size(2, 30), rng.size(2, 6), 1 + (rng.case + 1) % 5)
    if rng.case % 2:  # A row that comes again must be answered again.
        X_new.append(list(X_new[0]))
    scaler = fitted(code, X)
    return scaler.transform(X_new), scaler.transform(X_new[:1]), scaler.transform(X)


@check("A constant feature becomes 0.0, in new rows too", cases=8)
def constant(code, rng):
    X, X_new = with_constants(rng)
    return fitted(code, X).transform(X_new)


@check("A second fit replaces the first, and scalers are independent", cases=6)
def separate(code, rng):
    X, X_new = with_constants(rng)
    other, other_new = table(rng, rng.size(2, 9), 1, len(X[0]) + (0, 1, -1)[rng.case % 3])
    first, second = fitted(code, X), fitted(code, other)
    results = [first.transform(X_new), second.transform(other_new)]
    first.fit(other)
    second.fit(X)
    return [*results, first.transform(other_new), second.transform(X_new)]


@check("fit returns the scaler itself", cases=2)
def chains(code, rng):
    X, X_new = table(rng, rng.size(2, 9), 1, 2)
    scaler = code.Scaler()
    for _ in range(2):
        assert scaler.fit(X) is scaler, "fit should return the scaler that it was called on."
    return scaler.transform(X_new)


@check("Leaves its arguments unchanged", cases=4)
def unchanged(code, rng):
    X, X_new = with_constants(rng)
    scaler = code.Scaler()
    # Backwards too, as one of the two orders is not sorted.
    changed = [changes(scaler.fit, X[::-1]), changes(scaler.fit, X)]
    return changed, changes(scaler.transform, X_new), scaler.transform(X_new)


@check("transform before fit raises RuntimeError", cases=2)
def unfitted(code, rng):
    X, X_new = table(rng, rng.size(2, 9), 1, 2)
    scaler = code.Scaler()
    early = raised(scaler.transform, X_new)
    scaler.fit(X)
    return early, scaler.transform(X_new), raised(code.Scaler().transform, X_new)
