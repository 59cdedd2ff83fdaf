"""The reports and their options, for pages, the API and the command. Imports nothing heavy."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from annotation.columns import column_key

LOWER, UPPER = "_lower", "_upper"

Options = dict[str, Any]
"""Only those that a person chose. A report finds the rest from the project."""


def range_names(columns: Iterable[str]) -> list[str]:
    """`spend`, for the columns spend_lower and spend_upper."""
    return [key.removesuffix(LOWER) for key in map(column_key, columns) if key.endswith(LOWER)]


class Option(NamedTuple):
    kind: str
    title: str
    help: str
    is_main: bool = True
    least: float = 0
    most: float = 0


OPTIONS = {
    "question": Option("question", "Question", "the question to report on"),
    "label": Option("label", "Label", "one of the question's labels"),
    "by": Option("column", "Split by", "author, or a metadata column"),
    "period": Option("period", "Period", "day, week, month, quarter or year"),
    "date": Option("date", "Date column", "created_at, or a metadata column of dates", False),
    "series": Option("series", "Outside series", "the name of an imported series"),
    "margin": Option("number", "Wanted margin (± points)", "the wanted margin, in points", False, 0.1, 50),
    "against": Option("question", "Test against", "a second question, for the chi-square test", False),
    "measure": Option("measure", "Measure", "count, share, spend, impressions or a column of numbers"),
    "lags": Option("whole", "Longest lag", "the longest lag to test", False, 1, 60),
    "positive": Option("label", "Positive label", "the label that counts as positive"),
    "negative": Option("label", "Negative label", "the label that counts as negative"),
    "themes": Option("question", "Themes from", "the question whose labels are the themes", False),
    "start": Option("day", "First day", "the period's first day, as 2021-04-03"),
    "end": Option("day", "Last day", "the period's last day"),
    "window": Option("whole", "Days before and after", "the days scored before and after", False, 1, 3650),
    "earlier_score": Option("flag", "Models also see the earlier score", "add the earlier score", False),
    "query": Option("text", "Effects of", "the cause whose effects are ranked"),
    "confidence": Option("number", "Least confidence", "the least probability of the label", False, 0, 1),
    "quantile": Option("number", "Or its quantile", "drop this share of the least confident", False, 0, 1),
}


class Entry(NamedTuple):
    title: str
    summary: str
    needs: str
    options: tuple[str, ...]
    list_kind: str = ""
    """The kind of `ReportList` that it reads."""
    blanks: Mapping[str, str] = {}
    """What an option that is left empty means, where that is not one value."""


REPORTS = {
    "prevalence": Entry(
        "Prevalence",
        "How common each label is in the whole corpus, with valid intervals.",
        "a labelled random sample",
        ("question", "by", "period", "series", "date", "margin"),
        blanks={"question": "All", "by": "Nothing"},
    ),
    "trends": Entry(
        "Trends",
        "Shares and volume over time, and what was said at the peaks and troughs.",
        "dates",
        ("question", "label", "period", "date"),
    ),
    "breakdown": Entry(
        "Breakdown",
        "Labels by spend, funder or author, and audience, with tests of the differences.",
        "funders, authors or another column to split by",
        ("question", "by", "measure", "against"),
        "groups",
        {"measure": "All"},
    ),
    "granger": Entry(
        "Granger test",
        "Whether a label runs ahead of an outside series, or follows it.",
        "dates, and an imported series",
        ("question", "label", "measure", "series", "date", "lags"),
    ),
    "attitude-change": Entry(
        "Attitude change",
        "Who changed their mind over a period, and whether what reached them predicts it.",
        "authors and dates, and follows or shares",
        ("question", "positive", "negative", "start", "end", "themes", "date", "window", "earlier_score"),
    ),
    "causes": Entry(
        "Causes and effects",
        "What the texts with a label say causes what.",
        "texts in English or French",
        ("question", "label", "query", "confidence", "quantile"),
        "lexicon",
    ),
}
