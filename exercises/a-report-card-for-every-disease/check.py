from labels import DISEASES, lopsided, outcomes, shuffled

from grader import check

EQUIVALENT = {
    "zip(actual, predicted) -> zip(predicted, actual)": "Both must be the label.",
    "f1(precision, recall) -> f1(recall, precision)": "F1 treats the two alike.",
}


def each_found(rng, labels):
    """Outcomes in which every disease is named correctly at least once, so nothing divides by 0."""
    return [(label, label) for label in labels] + outcomes(rng, labels, rng.size(0, 60))


@check("Gives each disease its precision, recall, F1 and support", weight=2)
def typical(code, rng):
    first, *others = labels = rng.sample(DISEASES, rng.size(2, 7))
    pairs = lopsided(first, others[0]) + each_found(rng, others)
    return code.report_card(*shuffled(rng, pairs + outcomes(rng, labels, rng.size(0, 20))))


@check("Includes a disease that nobody had", cases=4)
def imagined(code, rng):
    rare, *others = rng.sample(DISEASES, rng.size(2, 5))
    pairs = each_found(rng, others) + [(others[0], rare)] * rng.size(1, 3)
    return code.report_card(*shuffled(rng, pairs))


@check("Includes a disease that was never predicted", cases=4)
def missed(code, rng):
    rare, *others = rng.sample(DISEASES, rng.size(2, 5))
    pairs = each_found(rng, others) + [(rare, others[0])] * rng.size(1, 3)
    return code.report_card(*shuffled(rng, pairs))


@check("Marks a disease that is always named wrongly, or always rightly", cases=4)
def extremes(code, rng):
    a, b, c = rng.sample(DISEASES, 3)
    # Precision and recall have something to divide by here, but F1 has not.
    wrong = [(a, b)] * rng.size(1, 4) + [(b, a)]
    right = [(c, c)] * rng.size(1, 4)
    return code.report_card(*shuffled(rng, [wrong + right, right, wrong][rng.case % 3]))
