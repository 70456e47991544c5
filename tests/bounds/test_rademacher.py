from fractions import Fraction
from itertools import product
from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import sem

from collstab_lib.bounds import rademacher, rademacher_complexity, sampled_rademacher


@given(st.integers(1, 5), st.integers(1, 6), st.integers(0, 1000))
def test_against_the_definition(hypotheses, n, seed):
    table = np.random.default_rng(seed).integers(-9, 9, (hypotheses, n)) * Fraction(1, 6)
    expected = sum(max(table @ signs) for signs in product([-1, 1], repeat=n)) / (n * 2**n)
    assert rademacher_complexity(table) == expected
    assert rademacher_complexity(table.astype(float)) == pytest.approx(float(expected), abs=1e-12)


def test_a_table_of_several_blocks_gives_the_mean_distance_of_a_random_walk():
    table = np.array([[1] * 24, [-1] * 24], np.int8)
    assert rademacher_complexity(table) == pytest.approx(comb(24, 12) / 2**24)


def test_sampling_agrees_within_its_standard_error():
    rng = np.random.default_rng(0)
    table = rng.random((600, 10))
    estimate, error = sampled_rademacher(table, 5000, rng)
    assert abs(estimate - rademacher_complexity(table)) < 4 * error < 0.02


@pytest.mark.parametrize(
    ("values", "message"),
    [(np.ones((2, 40)), "limit"), ([[np.nan]], "NaN"), ([1, 2], "2-D"), ([["a"]], "real numbers")],
)
def test_bad_tables(values, message):
    with pytest.raises(ValueError, match=f"^values .*{message}"):
        rademacher_complexity(values)


@pytest.mark.parametrize(("zero", "n"), [(0.0, 31), (Fraction(0), 23)])
def test_the_first_size_past_each_limit_is_refused(zero, n):
    with pytest.raises(ValueError, match=f"limit of {2 ** (n - 1):,}"):
        rademacher_complexity([[zero] * n])


def test_two_draws_are_the_fewest_with_a_standard_error():
    assert sampled_rademacher([[0]], 2, np.random.default_rng(0)) == (0, 0)


def test_the_estimate_and_its_error_come_from_exactly_so_many_draws(monkeypatch):
    monkeypatch.setattr(rademacher, "BLOCK", 7)
    signs = np.random.default_rng(0).choice([-1.0, 1.0], 10)
    estimate, error = sampled_rademacher([[1]], 10, np.random.default_rng(0))
    assert (estimate, error) == pytest.approx((signs.mean(), sem(signs)))
