"""Agreement on one question: over all its labels, and on each label against the rest."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from analysis.agreement.coefficients import Coefficients
from analysis.agreement.distances import Masi
from analysis.agreement.intervals import NO_OVERLAP
from analysis.estimate import Estimate
from analysis.panel import Panel, Ratings
from analysis.votes import Votes

_UNMEASURED = Estimate.undefined(NO_OVERLAP)


@dataclass(frozen=True, kw_only=True)
class _Measures:
    answers: int = 0
    aoa: Estimate = _UNMEASURED
    cohen: Estimate = _UNMEASURED
    fleiss: Estimate = _UNMEASURED
    krippendorff: Estimate = _UNMEASURED
    gwet: Estimate = _UNMEASURED

    def as_json(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {
            name: value.as_json() if isinstance(value, Estimate) else value
            for name, value in values.items()
            if value is not None
        }


@dataclass(frozen=True, kw_only=True)
class Agreement(_Measures):
    """Counts are over the units with two or more answers. Only ordinal questions have a weighted kappa."""

    items: int = 0
    people: int = 0
    unanimous: int = 0
    weighted_cohen: Estimate | None = None


@dataclass(frozen=True, kw_only=True)
class LabelAgreement(_Measures):
    """`answers` counts the uses of the label in units with two or more answers."""

    specific: Estimate = _UNMEASURED


def agreement(votes: Votes) -> Agreement:
    panel = Panel(votes)
    ordinal = votes.kind == "ordinal"
    if not panel.unit_count:
        return Agreement(weighted_cohen=_UNMEASURED if ordinal else None)
    ratings = panel.ratings()
    coefficients = Coefficients(ratings)
    if ordinal:
        alpha = coefficients.ordinal_alpha()
    else:
        alpha = coefficients.alpha(
            Masi(votes.membership()) if votes.kind == "multi" else coefficients.nominal
        )
    return Agreement(
        items=panel.unit_count,
        answers=panel.answer_count,
        people=panel.person_count,
        unanimous=int(np.count_nonzero(np.diff(ratings.by_unit.indptr) == 1)),
        aoa=coefficients.aoa(),
        cohen=coefficients.cohen(),
        fleiss=coefficients.fleiss(),
        krippendorff=alpha,
        gwet=coefficients.gwet(2**votes.label_count if votes.kind == "multi" else votes.label_count),
        weighted_cohen=coefficients.weighted_cohen() if ordinal else None,
    )


def label_agreement(votes: Votes) -> list[LabelAgreement]:
    """One entry per declared label, in order."""
    panel = Panel(votes)
    if not panel.unit_count:
        return [LabelAgreement()] * votes.label_count
    return [
        _against_rest(Ratings(panel, in_set[panel.votes.choices].astype(np.int64), 2))
        for in_set in votes.membership().T
    ]


def _against_rest(ratings: Ratings) -> LabelAgreement:
    coefficients = Coefficients(ratings)
    return LabelAgreement(
        answers=int(ratings.totals[1]),
        aoa=coefficients.aoa(),
        cohen=coefficients.cohen(),
        fleiss=coefficients.fleiss(),
        krippendorff=coefficients.alpha(coefficients.nominal),
        gwet=coefficients.gwet(2),
        specific=coefficients.specific(),
    )
