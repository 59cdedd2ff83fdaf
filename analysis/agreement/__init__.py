"""How far people agree, with 95% intervals. Only units with two or more answers count."""

from analysis.agreement.confusions import confused_units, confusion
from analysis.agreement.people import PairAgreement, PersonAgreement, pair_agreement, person_agreement
from analysis.agreement.question import Agreement, LabelAgreement, agreement, label_agreement

__all__ = [
    "Agreement",
    "LabelAgreement",
    "PairAgreement",
    "PersonAgreement",
    "agreement",
    "confused_units",
    "confusion",
    "label_agreement",
    "pair_agreement",
    "person_agreement",
]
