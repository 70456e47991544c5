import math
from decimal import Decimal, localcontext
from fractions import Fraction

import pytest
import sympy as sp
from hypothesis import example, given
from hypothesis import strategies as st

from collstab_lib.bounds import kl, kl_upper


def precise_kl(q, p):
    with localcontext(prec=400):
        q, p = Decimal(q), Decimal(p)
        if p == 1:
            return math.inf
        return (q * (q / p).ln() if q else 0) + (1 - q) * ((1 - q) / (1 - p)).ln()


@given(st.floats(0, 1, exclude_max=True), st.floats(1e-300, 100))
@example(0.0, 1e-300)
@example(0.5, 1e-40)
@example(0.039, 0.00086)
@example(1 - 2**-53, 1e-3)
def test_kl_upper_is_the_least_float_that_is_not_too_low(q, budget):
    p = kl_upper(q, budget)
    below = math.nextafter(p, 0)
    assert precise_kl(q, p) >= budget
    assert below == q or precise_kl(q, below) < budget


@pytest.mark.parametrize("budget", [1e-18, 1e-3, 0.5, 30])
def test_closed_form_at_zero(budget):
    assert kl_upper(0, budget) == pytest.approx(-math.expm1(-budget), rel=1e-15, abs=0)


def test_edges():
    assert kl_upper(1, 0.3) == kl_upper(0.2, math.inf) == 1
    assert kl_upper(0.2, 0) == 0.2
    assert kl_upper(-0.0, 1) == kl_upper(0, 1)
    assert kl_upper(Fraction(1, 3), 0) > Fraction(1, 3)
    assert kl_upper(sp.Rational(1, 3), 0) > Fraction(1, 3)


def test_kl_values():
    assert kl(0, 0.001) == pytest.approx(0.00100050, abs=5e-9)
    assert kl(0.3, 0.6) == pytest.approx(float(precise_kl(0.3, 0.6)))
    assert (kl(0, 0), kl(1, 1), kl(0.5, 0), kl(0.5, 1)) == (0, 0, math.inf, math.inf)


@pytest.mark.parametrize(
    ("q", "budget", "name"),
    [(-0.1, 1, "q"), (1.1, 1, "q"), (math.nan, 1, "q"), (0, -1, "budget"), (0, math.nan, "budget")],
)
def test_bad_arguments(q, budget, name):
    with pytest.raises(ValueError, match=f"^{name} "):
        kl_upper(q, budget)


@pytest.mark.parametrize(("q", "p", "name"), [(1.5, 0.5, "q"), (0.5, 1.5, "p")])
def test_kl_is_between_coins(q, p, name):
    with pytest.raises(ValueError, match=f"^{name} "):
        kl(q, p)


def test_a_tiny_budget_moves_the_bound_up_and_never_down():
    assert kl_upper(0.5, 1e-40) == math.nextafter(0.5, 1)
    assert kl_upper(0, 5e-324) > 0
