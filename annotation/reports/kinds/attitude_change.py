"""How authors' attitudes moved over a period, and whether what reached them predicts it."""

import re
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from analysis import attitude_change as method
from analysis.arrays import Bools, Floats, Ints
from analysis.contrasts import LEVEL
from analysis.proportion import proportion
from annotation.columns import SHARE_COLUMNS
from annotation.corpus.network import follow_graph
from annotation.errors import Refused
from annotation.folding import fold
from annotation.reports import metadata
from annotation.reports.catalogue import Options
from annotation.reports.document import (
    Chart,
    Document,
    Format,
    Section,
    Series,
    Table,
    in_words,
    p_in_words,
    written,
)
from annotation.reports.kinds import parts
from annotation.reports.material import NOT_ACCOUNTED_FOR, Material
from annotation.reports.rows import Levels, Rows, column_named, level_key, levels_of
from annotation.wording import count
from learning.arrays import evenly
from learning.codebook import Question

WINDOWS = (14, 30, 90, 365)
MOVES = ("More negative", "No change", "More positive")
SIDES = {
    "positive": re.compile(r"(pos|pros?\b|pro_|support|favou?r|agree|for\b|yes\b|pour\b)"),
    "negative": re.compile(r"(neg|nég|anti|cons?\b|contre|against|oppos|den[yi]|disagree|no\b)"),
}


def build(material: Material, options: Options) -> Document:
    rows = material.rows
    authors = levels_of(rows.cells("author"))
    if not authors.names:
        raise Refused(
            "This report needs to know who posted what. Import items with author and created_at columns."
        )
    dates = metadata.read_dates(rows, options.get("date"))
    question, positive, negative = _sides(material, options)
    posts, is_usable = _originals(rows), dates.is_known & (authors.codes >= 0)
    if not is_usable.any():
        raise Refused("No item has both an author and a date. Import items with both.")
    counted, days = material.counted(question), dates.days.astype(np.int64)
    signs = (counted[:, positive] - counted[:, negative]).astype(np.int64)[posts]
    history = method.Posts(authors.codes[is_usable], days[is_usable], signs[is_usable], len(authors.names))
    start, end, window = _period(history, options)
    users, before, after = history.around(start, end, window)
    first, last = (str(np.datetime64(day, "D")) for day in (start, end))
    if len(users) < 2:
        raise Refused(
            f"Fewer than two authors have {method.FEWEST_POSTS} positive or negative posts in the"
            f" {count(window, 'day')} before {first} and in those after {last}. Choose another period or"
            " more days, or import more posts of each author."
        )
    others = (each for each in material.codebook.asked if each != question)
    themes = material.question(options, "themes") if "themes" in options else next(others, question)
    names = parts.label_names(question)
    used = {
        "question": question.name,
        "positive": names[positive],
        "negative": names[negative],
        "themes": themes.name,
    }
    document = Document(
        options | used | {"start": first, "end": last, "window": window, "date": dates.column}
    )
    is_counted = not material.is_all_gold(question)
    moves = method.moves(before, after)
    _describe(document, before, after, moves, is_counted)

    is_during = is_usable & (days >= start) & (days <= end)
    features = _exposure(material, themes, authors, users, posts, is_during)
    if features is None:
        document.finding.append(
            "To test whether what reached them predicts this, import follows, or items with a retweet_of or"
            " mentions column."
        )
    else:
        material.report("Comparing models", 0, 0)
        is_counted_too = is_counted or not material.is_all_gold(themes)
        _predict(
            document,
            features,
            before if options.get("earlier_score") else None,
            moves,
            parts.label_names(themes),
            is_counted_too,
        )
    document.basis = list(
        dict.fromkeys(
            note for each in (question, themes) for note in material.basis(each, with_estimates=False)
        )
    )
    document.assumptions = [
        f"A score is ({names[positive]} − {names[negative]}) / ({names[positive]} + {names[negative]}), over"
        f" at least {method.FEWEST_POSTS} posts or shares. A share has the label of its original. A move"
        f" under {method.LEAST_MOVE} is no change.",
        "A score from a few posts is noisy, so some authors move by chance, and those at an extreme tend to"
        " move back. To predict is not to cause: people choose whom they follow.",
        f"{NOT_ACCOUNTED_FOR}: a sample cannot correct one author's score."
        if is_counted
        else material.error_note(question),
        *(
            []
            if options.keys() & {"start", "end"}
            else ["The period is the one around which most authors can be scored."]
        ),
        *dates.notes,
    ]
    return document


def _sides(material: Material, options: Options) -> tuple[Question, int, int]:
    """Labels that were not chosen are found by their names, or are the ends of an ordinal scale."""
    is_chosen = bool(options.keys() & {"question", *SIDES})
    for question in [material.question(options)] if is_chosen else material.codebook.asked:
        names = [fold(name) for name in parts.label_names(question)]
        ends = {"positive": len(names) - 1, "negative": 0} if question.kind == "ordinal" else {}
        found = []
        for side, pattern in SIDES.items():
            alike = sorted((name for name in names if pattern.match(name)), key=len)
            guess = names.index(alike[0]) if alike else ends.get(side)
            found.append(material.column(question, options[side]) if side in options else guess)
        if found[0] is not None and found[1] is not None and found[0] != found[1]:
            return question, found[0], found[1]
    raise Refused("Choose one label that counts as positive, and another that counts as negative.")


def _originals(rows: Rows) -> Ints:
    """For each row, the text that it is or that it shares."""
    columns = [column for key in SHARE_COLUMNS if (column := column_named(rows.project, key))]
    posts = rows.texts.copy()
    texts = dict(zip(rows.cells("key"), rows.texts.tolist(), strict=True)) if columns else {}
    for column in columns:
        shared = np.array([texts.get(cell.strip(), -1) for cell in rows.cells(column)])
        posts = np.where(shared >= 0, shared, posts)
    return posts


def _period(history: method.Posts, options: Options) -> tuple[int, int, int]:
    """Its first and last day, and the days around it: the study's, unless too few authors post in those."""
    first, last = (
        int(np.datetime64(options[name]).astype(np.int64)) if name in options else None
        for name in ("start", "end")
    )
    length, best = int(np.clip(np.ptp(history.days) // 3, 1, WINDOWS[0])), (-1, (0, 0, 0))
    for window in [options["window"]] if "window" in options else WINDOWS:
        start = (
            first
            if first is not None
            else history.best_start(length, window)
            if last is None
            else last - length + 1
        )
        end = start + length - 1 if last is None else last
        if end < start:
            raise Refused("The period's last day comes before its first.")
        users = len(history.around(start, end, window)[0])
        best = (users, (start, end, window)) if users > best[0] else best
        if users >= method.FEWEST_USERS:
            break
    return best[1]


def _exposure(
    material: Material, themes: Question, authors: Levels, users: Ints, posts: Ints, is_during: Bools
) -> Floats | None:
    graph = follow_graph(material.project)
    if graph is None:
        return None
    places = {level_key(name): place for place, name in enumerate(authors.names)}
    ends = np.array([places.get(level_key(user), -1) for user in graph.users], np.int64)[graph.pairs]
    ends = ends[(ends >= 0).all(axis=1) & (ends[:, 0] != ends[:, 1])]
    size, texts = len(places), len(material.rows.leads)
    follows = csr_array((np.ones(len(ends)), (ends[:, 0], ends[:, 1])), (size, size))
    passed_on = csr_array(
        (np.ones(is_during.sum()), (authors.codes[is_during], posts[is_during])), (size, texts)
    )
    neighbours = csr_array(follows + follows.T)[users[evenly(np.arange(len(users)), method.MOST_USERS)]]
    return method.exposure(neighbours, passed_on, passed_on.sum(axis=0), material.counted(themes)[:, :-1] > 0)


def _describe(document: Document, before: Floats, after: Floats, moves: Ints, is_counted: bool) -> None:
    tallies, options = np.bincount(moves, minlength=len(MOVES)).tolist(), document.options
    mean, p = method.mean_change(before, after)
    document.figures = {
        "users": len(moves),
        "moves": dict(zip(MOVES, tallies, strict=True)),
        "mean_change": mean,
        "p": p,
    }
    verdict = "" if p is None else f", {'beyond' if p < LEVEL else 'within'} chance ({p_in_words(p)})"
    document.finding.append(
        f"{'Counting predictions, of' if is_counted else 'Of'} {count(len(moves), 'author')} who posted"
        f" before and after {options['start']} to {options['end']}, {tallies[2]:,} grew more positive,"
        f" {tallies[0]:,} more negative, and {tallies[1]:,} did not change. The mean score moved by"
        f" {in_words(mean, 'number')}{verdict}."
    )
    edges = np.linspace(-1.125, 1.125, 10)
    middles = np.linspace(-1, 1, 9).tolist()
    spreads = [
        Series(name, np.histogram(scores, edges)[0].tolist())
        for name, scores in (("Before", before), ("After", after))
    ]
    charts = [
        Chart("bars", "Authors", MOVES, [Series("Authors", tallies)], "count"),
        Chart(
            "columns",
            "Authors by score",
            middles,
            spreads,
            "count",
            "Score, from all negative to all positive",
        ),
    ]
    table = Table(
        {"Move": "text", "Authors": "count", "Share": "share"},
        [[name, tally, proportion(tally, len(moves))] for name, tally in zip(MOVES, tallies, strict=True)],
    )
    text = (
        f"Each author's score in the {count(options['window'], 'day')} after the period, against those"
        " before it."
    )
    document.sections.append(Section("moves", "Who moved?", text, charts, table, is_counted))


def _predict(
    document: Document,
    features: Floats,
    before: Floats | None,
    moves: Ints,
    themes: list[str],
    is_counted: bool,
) -> None:
    kept = evenly(np.arange(len(moves)), method.MOST_USERS)
    moves = moves[kept]
    scores = method.compare_models(
        features if before is None else np.column_stack([features, before[kept]]), moves
    )
    document.figures["models"] = [score._asdict() for score in scores]
    if not scores:
        document.finding.append(
            f"No models were compared: that takes {method.FEWEST_USERS} authors who differ in how they"
            " moved, and in what reached them."
        )
        return
    baseline, best = scores[0], max(scores[1:], key=lambda score: score.accuracy.value or 0)
    p = best.adjusted_p or 0
    given = "What reached them" if before is None else "Their earlier score, with what reached them,"
    document.finding.append(
        f"{given} {'predicts' if p < LEVEL else 'does not clearly predict'} the move. The best model,"
        f" {best.model}, is right for {in_words(best.accuracy)}, against"
        f" {written(baseline.accuracy.value, 'share')} for always guessing the commonest move"
        f" ({p_in_words(p)})."
    )
    chart = Chart(
        "dots",
        "Accuracy, with its 95% interval",
        [score.model for score in scores],
        [Series.of("Accuracy", (score.accuracy for score in scores))],
        level=baseline.accuracy.value,
    )
    columns: dict[str, Format] = {
        "Model": "text",
        "Accuracy": "share",
        "Macro-F1": "number",
        "Adjusted p": "p",
    }
    text = (
        f"{method.FOLDS}-fold cross-validation on {count(len(moves), 'author')}. Each model is tested"
        " against the baseline by McNemar's test, with Holm's correction."
    )
    document.sections.append(
        Section("models", "Can the move be predicted?", text, [chart], Table(columns, scores), is_counted)
    )
    means: dict[str, Any] = {
        name: features[moves == move].mean(axis=0) for move, name in enumerate(MOVES) if (moves == move).any()
    }
    chart = Chart(
        "dots",
        "Popular posts that reached an author, on average",
        themes,
        [Series(name, each.tolist()) for name, each in means.items()],
        "number",
    )
    table = Table(
        {"Theme": "text", **dict.fromkeys(means, "number")},
        [[theme, *(each[place] for each in means.values())] for place, theme in enumerate(themes)],
    )
    text = (
        f"How many of a theme's {method.POPULAR_SHARE:.0%} most shared posts a direct neighbour wrote or"
        " shared during the period."
    )
    document.sections.append(Section("exposure", "What reached them", text, [chart], table, is_counted))
