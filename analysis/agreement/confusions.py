"""Which labels people mistake for one another, counted in units."""

import numpy as np

from analysis.arrays import Bools, Ints, renumber
from analysis.panel import Panel, tabulate
from analysis.votes import Votes


def confusion(votes: Votes) -> Ints:
    """The units in which one person chose label i without j, and another j without i.

    The diagonal holds the units in which at least two people chose the label.
    """
    panel, membership = Panel(votes), votes.membership()
    counts = np.zeros((votes.label_count, votes.label_count), dtype=np.int64)
    for label in range(votes.label_count):
        counts[label] = _confused_with(panel, membership, label)[1].sum(axis=0)
    return counts


def confused_units(votes: Votes, i: int, j: int) -> Ints:
    """The ids, in order, of the units behind one cell of `confusion`."""
    if not (0 <= i < votes.label_count and 0 <= j < votes.label_count):
        raise ValueError(f"Labels {i} and {j} are not both on the scale of {votes.label_count} labels.")
    units, confused = _confused_with(Panel(votes), votes.membership(), i)
    return units[confused[:, j]]


def _confused_with(panel: Panel, membership: Bools, label: int) -> tuple[Ints, Bools]:
    """The units where the label was chosen, and for each whether it counts against each label."""
    has_label = membership[:, label][panel.votes.choices]
    relevant = np.bincount(panel.units[has_label], minlength=panel.unit_count)[panel.units] > 0
    units, rows = renumber(panel.units[relevant])
    choices, has_label = panel.votes.choices[relevant], has_label[relevant]
    shape = (len(units), len(membership))
    with_label = tabulate(rows[has_label], choices[has_label], shape) @ membership
    without_label = tabulate(rows[~has_label], choices[~has_label], shape) @ membership
    confused = (with_label < with_label[:, [label]]) & (without_label > 0)
    confused[:, label] = with_label[:, label] >= 2
    return panel.unit_ids[units], confused
