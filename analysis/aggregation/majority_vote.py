"""The answer that most people gave."""

import numpy as np

from analysis.aggregation.consensus import Ballot, Consensus, decide
from analysis.votes import Votes


def majority(votes: Votes) -> Consensus:
    """Confidence is the winning share: for a label set, that of its closest vote."""
    return decide(votes, Ballot.vote_shares, combine=np.minimum)
