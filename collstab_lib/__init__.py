"""Certify a structured predictor from one large example.

The names below are the interface. The chapters also use `bounds`, `dependence`, `examples`,
`exercises`, `inference`, `learning`, `losses`, `plots`, `proofs` and `stability`, whose `__all__`
lists are public too. Everything else is internal.
"""

from collstab_lib.assumptions import AssumedDependence, FixedLabels, IsingLabels, MarkovLabels
from collstab_lib.bounds import kl_upper, rademacher_complexity
from collstab_lib.certificate import certify, nodes_needed
from collstab_lib.dependence import eta_matrix
from collstab_lib.graphs import Graph
from collstab_lib.inference import belief_propagation, chain_marginals, exact_marginals, smooth
from collstab_lib.predictors.local import LocalPredictor
from collstab_lib.predictors.probe import RadiusRefuted
from collstab_lib.predictors.smoothers import Smoother
from collstab_lib.predictors.templated import TemplatedModel
from collstab_lib.predictors.templates import Template
from collstab_lib.predictors.votes import NeighbourhoodVote
from collstab_lib.statement import Certificate

__all__ = [
    "AssumedDependence",
    "Certificate",
    "FixedLabels",
    "Graph",
    "IsingLabels",
    "LocalPredictor",
    "MarkovLabels",
    "NeighbourhoodVote",
    "RadiusRefuted",
    "Smoother",
    "Template",
    "TemplatedModel",
    "belief_propagation",
    "certify",
    "chain_marginals",
    "eta_matrix",
    "exact_marginals",
    "kl_upper",
    "nodes_needed",
    "rademacher_complexity",
    "smooth",
]
