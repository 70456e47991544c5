import pytest
import sympy as sp

from collstab_lib.bounds import finite_class_slack, rademacher_slack, vc_slack

DELTA = sp.Rational(1, 16)


@pytest.mark.parametrize("m", [2, 10, 999, 10**7])
def test_each_slack_brings_its_tail_just_under_delta(m):
    def spent(tail):
        return DELTA * (1 - 1e-7) < tail.evalf(50) <= DELTA

    eps = sp.Rational(finite_class_slack(7, m, 1 / 16, width=3))
    assert spent(2 * 7 * sp.exp(-2 * m * eps**2 / 9))
    eps = sp.Rational(vc_slack(3, m, 1 / 16))
    assert spent(4 * (2 * sp.E * m / 3) ** 3 * sp.exp(-m * eps**2 / 8))
    eps = sp.Rational(rademacher_slack(0.25, m, 1 / 16, width=3)) - sp.Rational(1, 2)
    assert spent(2 * sp.exp(-2 * m * eps**2 / 9))
    eps = sp.Rational(rademacher_slack(0.25, m, 1 / 16, empirical=True)) - sp.Rational(1, 2)
    assert spent(4 * sp.exp(-2 * m * (eps / 3) ** 2))


def test_the_vc_bound_refuses_a_sample_below_half_the_dimension():
    assert vc_slack(100, 50, 0.05) > 1
    with pytest.raises(ValueError, match="2m ≥ d"):
        vc_slack(100, 49, 0.05)


@pytest.mark.parametrize(
    ("arguments", "name"),
    [((0, 9, 0.1), "size"), ((1, 0, 0.1), "m"), ((1, 9, 1), "delta"), ((1, 9, 0.1, -1), "width")],
)
def test_bad_arguments(arguments, name):
    with pytest.raises(ValueError, match=f"^{name} "):
        finite_class_slack(*arguments)


def test_a_single_example_is_allowed():
    assert finite_class_slack(1, 1, 0.5) == pytest.approx(float(sp.sqrt(sp.log(2))))
    assert vc_slack(1, 1, 0.5) == pytest.approx(float(sp.sqrt(8 * (1 + sp.log(16)))))
