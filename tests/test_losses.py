from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from collstab_lib.losses import ABSOLUTE, SQUARED, margin_loss

TENTHS = [Fraction(k, 10) for k in range(11)]
SCORES = list(product(TENTHS[:5:2], repeat=3))


@pytest.mark.parametrize(
    ("loss", "labels", "predictions"),
    [
        (ABSOLUTE, TENTHS, TENTHS),
        (SQUARED, TENTHS, TENTHS),
        (margin_loss(Fraction(2, 5)), range(3), SCORES),
    ],
)
def test_the_constants_are_valid_and_nearly_attained(loss, labels, predictions):
    table = np.array([[loss([y], [p])[0] for p in predictions] for y in labels])
    points = np.reshape(predictions, (len(predictions), -1))
    slopes = [
        abs(table[:, a] - table[:, b]).max() / abs(points[a] - points[b]).sum()
        for a in range(len(points))
        for b in range(a)
    ]
    assert (table.max(axis=0) - table.min(axis=0)).max() == loss.spread
    assert 0.9 * loss.lipschitz < max(slopes) <= loss.lipschitz


def test_storage_does_not_matter():
    for dtype in (bool, np.uint8, float):
        assert ABSOLUTE(np.array([0, 1], dtype), np.array([1, 1], dtype)).tolist() == [1, 0]
        assert margin_loss(2)([0], np.array([[0, 1]], dtype)).tolist() == [1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: SQUARED([0], [1.5]), "^prediction must lie"),
        (lambda: ABSOLUTE([np.nan], [1]), "^y must lie"),
        (lambda: ABSOLUTE([0, 1], [1]), "shape"),
        (lambda: ABSOLUTE.stability(np.inf), "^beta"),
        (lambda: margin_loss(0), "^margin"),
        (lambda: margin_loss(1)([2], [[0, 1]]), "^y must hold"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_margin_loss_takes_scores_on_the_last_axis_and_keeps_their_type():
    loss, scores = margin_loss(Fraction(1, 3)), np.array([Fraction(1, 2), Fraction(1, 4), 0])
    assert loss(0, scores) == Fraction(1, 4) and type(loss(0, scores).item()) is Fraction
    assert loss([[0], [2]], [[scores.astype(float)]] * 2).tolist() == [[0.25], [1]]
    assert loss([0], [scores.astype(float)]).dtype == float
    assert loss([0], [[1, 0, -1]]).dtype == float


def test_a_constant_predictor_has_the_stability_of_the_labels():
    assert SQUARED.stability(0) == 1


@pytest.mark.parametrize(
    ("y", "scores", "message"),
    [
        (0, 0.5, "two or more"),
        ([[0, 0]], [[[1], [1]]], "two or more"),
        ([[3]], [[[0, 1, 2]]], "from 0 to 2$"),
    ],
)
def test_scores_that_do_not_fit_the_labels(y, scores, message):
    with pytest.raises(ValueError, match=message):
        margin_loss(1)(y, scores)
