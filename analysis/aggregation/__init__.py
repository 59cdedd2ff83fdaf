"""One answer per unit from several people's answers."""

from analysis.aggregation.consensus import Consensus
from analysis.aggregation.dawid_skene_model import dawid_skene
from analysis.aggregation.majority_vote import majority

__all__ = ["Consensus", "dawid_skene", "majority"]
