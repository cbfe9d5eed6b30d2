from collections import Counter
from itertools import permutations

from labels import DISEASES, columns, outcomes, shuffled

from grader import check

EQUIVALENT = {
    "all_labels(actual, predicted) -> all_labels(predicted, actual)": "A union has no order.",
}


def with_one_worst(pairs, worst):
    """The outcomes, with enough of one mistake to make it the commonest."""
    mistakes = Counter((truth, guess) for truth, guess in pairs if truth != guess)
    return pairs + [worst] * (max(mistakes.values(), default=0) + 1 - mistakes[worst])


def tied_mistakes(rng, labels):
    """Three mistakes, sorted, that another way of walking the matrix meets in another order."""
    while True:
        first, second, third = sorted(rng.sample(list(permutations(labels, 2)), 3))
        traps = [
            first[0] == second[0] and third[1] < first[1],  # backwards in a row, or by columns
            first[0] > first[1] and second[0] < second[1],  # above the diagonal first
            sorted(second) < sorted(first),  # each pair of diseases together
        ]
        if traps[rng.case % len(traps)]:
            return first, second, third


@check("Builds the matrix, with a row for each actual disease", weight=2)
def typical(code, rng):
    labels = rng.sample(DISEASES, rng.size(2, 7))
    pairs = [(label, label) for label in labels] + outcomes(rng, labels, rng.size(2, 80))
    return code.mix_ups(*shuffled(rng, with_one_worst(pairs, tuple(rng.sample(labels, 2)))))


@check("Includes diseases that are in only one of the lists", cases=6)
def one_sided(code, rng):
    missed, imagined, *labels = rng.sample(DISEASES, rng.size(3, 7))
    pairs = [(labels[0], imagined), *outcomes(rng, labels, rng.size(1, 20))]
    return code.mix_ups(*shuffled(rng, with_one_worst(pairs, (missed, labels[0]))))


@check("Finds the commonest mistake, whatever else is common", cases=6)
def commonest(code, rng):
    a, b, c, d = rng.sample(DISEASES, 4)
    n = rng.size(1, 12)
    # The diagonal is larger; c and d are confused more in all; c has the worst row and rate.
    pairs = [(a, b)] * (n + 1) + [(a, a)] * (n + 4) + [(c, d), (d, c), (c, a)] * n
    return code.mix_ups(*shuffled(rng, pairs))


@check("Settles a tie by sorted order", cases=12)
def ties(code, rng):
    labels = rng.sample(DISEASES, rng.size(3, 5))
    first, second, third = tied_mistakes(rng, labels)
    # The winner is neither met first nor met last.
    pairs = [second, first, third] if rng.case % 2 else [third, first, second]
    right = [(label, label) for label in rng.choices(labels, k=rng.size(0, 6))]
    return code.mix_ups(*columns(pairs * rng.size(1, 4) + right))


@check("Gives None for the worst when there are no mistakes", cases=4)
def no_mistakes(code, rng):
    actual = rng.choices(rng.sample(DISEASES, rng.size(1, 4)), k=rng.size(1, 12))
    return code.mix_ups(actual, actual.copy())
