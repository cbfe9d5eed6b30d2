from labels import lopsided, outcomes, shuffled

from grader import check

EQUIVALENT = {"zip(actual, predicted) -> zip(predicted, actual)": "Both must be the animal."}

ANIMALS = ["badger", "cat", "fox", "owl", "rabbit", "rat"]


@check("Finds precision and recall when there are two animals", cases=8)
def two_animals(code, rng):
    other = rng.choice(ANIMALS)
    pairs = lopsided("hedgehog", other) + [(other, other)] * rng.size(1, 30)
    pairs += outcomes(rng, ["hedgehog", other], rng.size(0, 30))
    return code.precision_recall(*shuffled(rng, pairs), "hedgehog")


@check("Judges whichever animal is asked for, among many")
def many_animals(code, rng):
    # One name holds the other, which catches `in` used for `==`.
    names = rng.choice([["mouse", "dormouse"], ["cat", "polecat"]])
    animal, namesake = reversed(names) if rng.case % 2 else names
    others = rng.sample(["hedgehog", "badger", "fox", "owl", "rat"], rng.size(1, 5))
    pairs = [*lopsided(animal, namesake), (others[0], namesake), (others[0], others[0])]
    pairs += outcomes(rng, [animal, namesake, *others], rng.size(0, 70))
    return code.precision_recall(*shuffled(rng, pairs), animal)


@check("Gives 0.0 for a share of no photographs", cases=6)
def nothing_to_share(code, rng):
    seen, other = rng.sample(ANIMALS, 2)
    never_said, never_there = [("hedgehog", other)], [(other, "hedgehog")]
    pairs = [(seen, seen)] * rng.size(1, 9) + [never_said, never_there, []][rng.case % 3]
    actual, predicted = shuffled(rng, pairs + [(other, seen)] * rng.size(0, 5))
    # The second answer is not zero, so a constant earns nothing.
    return [code.precision_recall(actual, predicted, each) for each in ("hedgehog", seen)]
