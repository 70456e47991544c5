from fractions import Fraction

import pytest
import sympy as sp

from collstab_lib.bounds import ball_cover_size, one_example_slack


@pytest.mark.parametrize("size", [1, 6, 10**400])
def test_the_slack_brings_the_union_of_tails_just_under_delta(size):
    slack = one_example_slack(size, 1000, 1 / 16, stability=3, norm=2.5, cover=0.125)
    eps = sp.Rational(slack) - sp.Rational(1, 4)
    tail = size * sp.exp(-2 * 1000 * (eps / sp.Rational(15, 2)) ** 2)
    assert (1 - 1e-9) / 16 < tail.evalf(50) <= sp.Rational(1, 16)


def test_cover_sizes():
    assert ball_cover_size(3, 2, 3) == 12  # (7/3)³ = 12.7
    assert ball_cover_size(400, 4.5, 1) == 10**400


def test_a_norm_below_one_is_refused():
    with pytest.raises(ValueError, match="^norm"):
        one_example_slack(1, 10, 0.05, stability=1, norm=0.5)


def test_the_edges_of_the_arguments():
    assert one_example_slack(1, 1, 0.5, stability=0, norm=1) == 0
    assert ball_cover_size(1, 1, 1) == 3
    with pytest.raises(ValueError, match="^delta"):
        one_example_slack(1, 10, 1, stability=1, norm=1)


def test_a_fraction_is_taken_at_its_value():
    slack = one_example_slack(1, 1, 0.5, stability=0, norm=1, cover=Fraction(1, 3))
    assert 0 < Fraction(slack) - Fraction(2, 3) < 2e-16
