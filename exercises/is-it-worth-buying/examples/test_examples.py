from baseline import majority
from main import trial
from pytest import approx
from scoring import accuracy

TRAIN = [([1], "sound"), ([2], "sound"), ([9], "bruised")]
TEST = [([3], "sound"), ([8], "bruised"), ([7], "bruised"), ([4], "bruised")]


def test_accuracy():
    """scoring.py: gives the share of right predictions."""
    assert accuracy(lambda features: "bruised", TEST) == approx(0.75)


def test_majority():
    """baseline.py: gives the commonest label, whatever the query."""
    model = majority(TRAIN)
    assert model([9]) == "sound"


def test_trial():
    """main.py: trains on one set, and scores on the other."""
    assert trial(TRAIN, TEST) == approx((0.75, 0.25))
