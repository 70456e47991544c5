from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from collstab_lib.examples import TwoGaussians, hub_network, noisy_chain, occupancies


def test_the_noisy_chain_has_the_stated_rates():
    words, p = noisy_chain(3, Fraction(1, 10), Fraction(1, 4))
    assert p.sum() == 1
    assert p[:, words[:, 1] != words[:, 2]].sum() == Fraction(1, 10)
    assert p[words[:, None, 0] != words[:, 0]].sum() == Fraction(1, 4)
    with pytest.raises(ValueError, match="at most 10"):
        noisy_chain(11, 0.1, 0.1)


@pytest.mark.parametrize(("m", "d"), [(1, 1), (4, 2), (3, 5), (5, 4)])
def test_occupancies_match_all_samples(m, d):
    samples = product(range(d), repeat=m)
    seen = Counter(tuple(sorted(np.bincount(s, minlength=d), reverse=True)) for s in samples)
    assert {tuple(counts): p * d**m for counts, p in occupancies(m, d)} == seen


@pytest.mark.parametrize("seed", range(8))
def test_the_worst_gap_matches_a_fine_grid(seed):
    task, grid = TwoGaussians(), np.linspace(-8, 8, 160_001)
    x, y = task.sample(7, np.random.default_rng(seed))
    empirical = (np.where(x > grid[:, None], 1, -1) != y).mean(axis=1)
    assert task.worst_gap(x, y) == pytest.approx(abs(task.risk(grid) - empirical).max(), abs=1e-4)


def test_the_risk_matches_sampling_and_is_least_at_the_best_threshold():
    task, grid = TwoGaussians(), np.linspace(-3, 3, 6001)
    assert task.worst_gap(*task.sample(200_000, np.random.default_rng(0))) < 0.005
    assert grid[task.risk(grid).argmin()] == pytest.approx(task.best_threshold, abs=1e-3)


def test_the_hub_network_has_hubs_and_mostly_keeps_to_a_class():
    graph, y = hub_network(10_000, np.random.default_rng(0))
    degrees = np.bincount(graph.edges.ravel())
    assert degrees.mean() == pytest.approx(4, abs=0.1) and degrees.max() > 100
    assert np.mean(np.ptp(y[graph.edges], axis=1)) == pytest.approx(0.1, abs=0.01)
