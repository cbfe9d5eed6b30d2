"""The solutions on the confusion matrix, precision and recall agree with scikit-learn."""

import random

import numpy as np
import pytest
from sklearn import metrics

pytestmark = pytest.mark.parametrize("seed", range(5))

LABELS = ["cold", "flu", "gout", "measles", "mumps"]


def random_labels(seed):
    """Returns actual and predicted labels. One is never predicted, and another never occurs."""
    rng = random.Random(seed)
    actual, predicted = rng.choices(LABELS[:-1], k=60), rng.choices(LABELS[1:], k=60)
    assert sorted({*actual, *predicted}) == LABELS
    return actual, predicted


def test_mix_ups_gives_the_confusion_matrix_and_its_commonest_mistake(solution, seed):
    actual, predicted = random_labels(seed)
    theirs = metrics.confusion_matrix(actual, predicted)
    row, column = divmod((theirs - np.diag(theirs.diagonal())).argmax(), len(LABELS))
    ours = solution("which-diseases-get-mixed-up").mix_ups(actual, predicted)
    assert ours == (LABELS, theirs.tolist(), (LABELS[row], LABELS[column]))


def test_precision_and_recall_agree_for_every_label(solution, seed):
    actual, predicted = random_labels(seed)
    labels = [*LABELS, "absent"]
    theirs = metrics.precision_recall_fscore_support(
        actual, predicted, labels=labels, average=None, zero_division=0
    )
    precision_recall = solution("did-the-camera-really-see-a-hedgehog").precision_recall
    for label, precision, recall in zip(labels, *theirs[:2]):
        assert precision_recall(actual, predicted, label) == pytest.approx((precision, recall))


def test_the_report_card_is_the_classification_report(solution, seed):
    actual, predicted = random_labels(seed)
    theirs = metrics.classification_report(actual, predicted, output_dict=True, zero_division=0)
    ours = solution("a-report-card-for-every-disease").report_card(actual, predicted)
    assert sorted(ours) == LABELS
    for label, scores in ours.items():
        theirs[label]["f1"] = theirs[label].pop("f1-score")
        assert scores == pytest.approx(theirs[label])


@pytest.mark.parametrize("ill", [7, 20, 39, 60])
def test_the_threshold_is_the_last_on_the_curve_with_enough_recall(solution, seed, ill):
    rng = random.Random(seed)
    is_ill = [True] * ill + [False] * 100
    scores = [round(rng.uniform(0, 0.7) + 0.3 * each, 2) for each in is_ill]
    precisions, recalls, thresholds = metrics.precision_recall_curve(is_ill, scores)
    index = np.flatnonzero(recalls >= 0.95)[-1]
    ours = solution("catch-nineteen-in-twenty").pick_threshold(scores, is_ill)
    assert ours == pytest.approx((thresholds[index], precisions[index]))
