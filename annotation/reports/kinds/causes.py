"""What the texts with a label say causes what."""

from collections import Counter, defaultdict
from typing import Any

import numpy as np

from analysis import causes
from analysis.arrays import Floats
from analysis.causal_phrases import LANGUAGES, has_cue, statements, terms
from annotation.errors import Refused
from annotation.models import Draw
from annotation.reports.catalogue import Options
from annotation.reports.document import Chart, Document, Format, Section, Series, Table, named
from annotation.reports.kinds import parts
from annotation.reports.material import NOT_ACCOUNTED_FOR, Material
from annotation.wording import count, listing
from learning.arrays import blocks
from learning.text import clean

CONFIDENCE = 0.998
ENOUGH_STATEMENTS = 500
MOST_PHRASES = 2000
TEXTS_AT_ONCE = 10_000
FEWEST_TO_COMPARE = 5
MOST_DRAWN = 15
MOST_LISTED = 200
MOST_EXAMPLES = 8
LONGEST_EXAMPLE = 600
Stated = dict[int, list[causes.Pair]]
"""By text."""


def build(material: Material, options: Options) -> Document:
    question = material.question(options)
    counted, names = material.counted(question)[:, :-1] > 0, parts.label_names(question)
    stated, denied = _read(material)
    tallies = np.zeros(len(counted))
    tallies[list(stated)] = [len(pairs) for pairs in stated.values()]
    column = (
        material.column(question, options["label"])
        if "label" in options
        else int((tallies @ counted).argmax())
    )
    label, has_label, confidences = (
        names[column],
        counted[:, column],
        material.probabilities(question)[:, column],
    )
    least = _least_confidence(options, confidences[has_label], tallies[has_label])
    chosen = {text: pairs for text, pairs in stated.items() if has_label[text] and confidences[text] >= least}
    pairs = [pair for each in chosen.values() for pair in each]
    if not pairs:
        raise Refused(
            f"No text with the label {named(label)} says that one thing causes another. Choose another label"
            " or a lower confidence, or import more items. Cue words are known for English and French."
        )
    npmi = causes.Npmi(pairs)
    commonest = causes.commonest_causes(pairs, npmi, MOST_DRAWN)
    query = options.get("query") or next(iter(commonest), "")
    said = causes.effects_of(query, pairs)
    by_label = {
        name: causes.effects_of(
            query, (pair for text in stated if counted[text, place] for pair in stated[text])
        )
        for place, name in enumerate(names)
    }
    clusters = _merged(material, said, sum(by_label.values(), Counter()))
    effects = causes.rank_effects(query, said, npmi, clusters)

    is_counted = not material.is_all_gold(question)
    used = {"question": question.name, "label": label, "query": query, "confidence": round(least, 3)}
    listed = [{"effect": each.phrases[0], **each._asdict()} for each in effects[:MOST_LISTED]]
    document = Document(options | used, figures={"statements": len(pairs), "effects": listed})
    finding = (
        f"{count(len(chosen), 'text')} {'labelled or predicted' if is_counted else 'labelled'}"
        f" {named(label)} make {count(len(pairs), 'causal statement')}."
    )
    if effects:
        top = ", ".join(effect.phrases[0] for effect in effects[:5])
        finding += (
            f" Of those, {said.total():,} are about {named(query)}, whose most closely tied effects are:"
            f" {top}."
        )
        document.sections = [
            _effects(query, effects, is_counted),
            _examples(material, query, effects, chosen, label, is_counted),
        ]
    else:
        finding += (
            f" No effect of {named(query)} is stated often enough to rank. The commonest causes are:"
            f" {', '.join(list(commonest)[:5])}."
        )
    document.finding.append(finding)
    document.sections.append(_causes(commonest, is_counted))
    topics = {phrase: effect.phrases[0] for effect in effects[:MOST_DRAWN] for phrase in effect.phrases}
    if options.get("list") and effects:
        topics = _against_lexicon(document, options["list"], effects, list(clusters), is_counted)
    document.sections += _compared(query, topics, by_label, is_counted)
    document.basis = material.basis(question, with_estimates=False)
    document.assumptions = _assumptions(least if is_counted else None, denied, material.project.language)
    return document


def _merged(material: Material, said: Counter[str], everywhere: Counter[str]) -> dict[str, int]:
    """Each effect's cluster. Those of other labels take part, so that labels can be compared."""
    material.report("Merging effects", 0, 0)
    if material.failure:
        raise material.failure
    phrases = sorted(everywhere, key=lambda phrase: (-said[phrase], -everywhere[phrase], phrase))[
        :MOST_PHRASES
    ]
    if not phrases:
        return {}
    embeddings = material.learner.encoder.encode(phrases).astype(np.float64)
    return dict(zip(phrases, causes.merge_effects(embeddings).tolist(), strict=True))


def _assumptions(confidence: float | None, denied: int, language: str) -> list[str]:
    said = [
        "These are claims that the texts make, not facts. A repeated text counts once.",
        "A cause or effect is the run of content words beside a cue such as “causes”, “due to” or “because"
        " of”. No parser is used, so pronouns, clauses, questions and irony are missed or misread.",
        f"Left out, in the whole corpus: {count(denied, 'statement')} with a negation, and texts in open"
        " rounds.",
    ]
    if confidence is not None:
        said.append(
            f"Only texts with the label at a confidence of {confidence:.3f} or more are read; gold counts as"
            f" 1. {NOT_ACCOUNTED_FOR}."
        )
    if language.lower()[:2] not in LANGUAGES:
        said.append("Cue words are known for English and French only.")
    return said


def _causes(commonest: dict[str, int], is_counted: bool) -> Section:
    chart = Chart(
        "bars", "Statements", list(commonest), [Series("Statements", list(commonest.values()))], "count"
    )
    table = Table({"Cause term": "text", "Statements": "count"}, list(commonest.items()))
    text = "Any of these can be the cause to rank effects for."
    return Section("causes", "The commonest causes", text, [chart], table, is_counted)


def _read(material: Material) -> tuple[Stated, int]:
    # Effects are quotations, so texts that someone has yet to label blind stay out.
    rows, waiting = material.rows, Draw.objects.filter(round__project=material.project, waiting=True)
    texts = np.flatnonzero(~np.isin(rows.leads, list(waiting.values_list("item_id", flat=True))))
    stated: Stated = {}
    denied = 0
    for block in blocks(len(texts), TEXTS_AT_ONCE):
        material.report("Looking for causal statements", block.start, len(texts))
        for text, wording in sorted(rows.wording(texts[block]).items()):
            if not has_cue(wording):
                continue
            found = statements(clean(wording))
            denied += sum(each.is_denied for each in found)
            if pairs := list(
                dict.fromkeys((each.cause, each.effect) for each in found if not each.is_denied)
            ):
                stated[text] = pairs
    return stated, denied


def _least_confidence(options: Options, confidences: Floats, tallies: Floats) -> float:
    """The study's threshold, lowered if that would leave too few statements."""
    if "confidence" in options or not tallies.any():
        return float(options.get("confidence", 0))
    if "quantile" in options:
        return float(np.quantile(confidences, options["quantile"]))
    order = np.argsort(-confidences)
    enough = np.searchsorted(np.cumsum(tallies[order]), min(ENOUGH_STATEMENTS, tallies.sum()))
    return min(CONFIDENCE, float(confidences[order[enough]]))


def _effects(query: str, effects: list[causes.Effect], is_counted: bool) -> Section:
    drawn = [each for each in effects[:MOST_DRAWN] if each.statements > 1] or effects[:MOST_DRAWN]
    chart = Chart(
        "bars",
        "Mean NPMI",
        [f"{each.phrases[0]} ({each.statements:,})" for each in drawn],
        [Series("NPMI", [each.npmi for each in drawn])],
        "number",
    )
    columns: dict[str, Format] = {
        "Effect": "text",
        "NPMI": "number",
        "Statements": "count",
        "Merged with": "text",
    }
    rows = [
        [each.phrases[0], each.npmi, each.statements, listing(each.phrases[1:], 5)]
        for each in effects[:MOST_LISTED]
    ]
    text = (
        "NPMI is above 0 for an effect that goes with this cause more than with others. In brackets: its"
        " statements."
    )
    return Section("effects", f"Effects of {named(query)}", text, [chart], Table(columns, rows), is_counted)


def _examples(
    material: Material, query: str, effects: list[causes.Effect], chosen: Stated, label: str, is_counted: bool
) -> Section:
    first: dict[str, int] = {}
    for text, pairs in chosen.items():
        for effect in causes.effects_of(query, pairs):
            first.setdefault(effect, text)
    picked = {first[each.phrases[0]]: each.phrases[0] for each in reversed(effects[:MOST_EXAMPLES])}
    wording = material.rows.wording(np.array(list(picked)))
    examples = [
        {
            "item": material.rows.leads[text],
            "text": _around(wording[text], effect),
            "label": label,
            "effect": effect,
        }
        for text, effect in reversed(picked.items())
    ]
    return Section(
        "examples",
        "In their own words",
        "One text for each of the leading effects.",
        (),
        None,
        is_counted,
        examples,
    )


def _around(text: str, phrase: str) -> str:
    start = max(text.lower().find(phrase) - LONGEST_EXAMPLE // 2, 0) if len(text) > LONGEST_EXAMPLE else 0
    return (
        "…" * (start > 0)
        + text[start : start + LONGEST_EXAMPLE]
        + "…" * (start + LONGEST_EXAMPLE < len(text))
    )


def _against_lexicon(
    document: Document,
    entries: dict[str, str],
    effects: list[causes.Effect],
    phrases: list[str],
    is_counted: bool,
) -> dict[str, str]:
    """Adds its sections, and returns the category of every phrase that has one."""
    lexicon = causes.Lexicon([entry for entry in entries if terms(entry)])
    matched = [(effect, match) for effect in effects if (match := lexicon.match(effect.phrases))]
    kinds = Counter(kind for _, (kind, _) in matched)
    tallies = {kind: kinds[kind] for kind in causes.MATCHES} | {"no match": len(effects) - len(matched)}
    sums: dict[str, Any] = defaultdict(lambda: np.zeros(3))
    for effect, (_, entry) in matched:
        sums[entries[entry] or entry] += (effect.npmi, 1, effect.statements)
    order = sorted(sums, key=lambda category: -sums[category][0])
    document.figures |= {"matches": tallies, "categories": {name: sums[name][0] for name in order}}
    document.finding.append(
        f"{len(matched):,} of the {count(len(effects), 'effect')} match your lexicon, {kinds['exact']:,}"
        " exactly."
    )
    if order:
        chart = Chart(
            "bars",
            "Summed NPMI",
            order[:MOST_DRAWN],
            [Series("NPMI", [sums[name][0] for name in order[:MOST_DRAWN]])],
            "number",
        )
        table = Table(
            {"Category": "text", "Summed NPMI": "number", "Effects": "count", "Statements": "count"},
            [[name, *sums[name]] for name in order],
        )
        document.sections.append(
            Section(
                "categories",
                "By category",
                "Each effect goes to the category of its closest entry in your lexicon.",
                [chart],
                table,
                is_counted,
            )
        )
    chart = Chart("bars", "Effects", list(tallies), [Series("Effects", list(tallies.values()))], "count")
    table = Table(
        {"Effect": "text", "Match": "text", "Entry": "text"},
        [[effect.phrases[0], *match] for effect, match in matched],
    )
    text = (
        "A more specific effect has all of an entry's words and more. A more general one has only some of"
        " them, and no others."
    )
    document.sections.append(Section("matches", "Against your lexicon", text, [chart], table, is_counted))
    return {phrase: entries[match[1]] or match[1] for phrase in phrases if (match := lexicon.match([phrase]))}


def _compared(
    query: str, topics: dict[str, str], by_label: dict[str, Counter[str]], is_counted: bool
) -> list[Section]:
    shown = list(dict.fromkeys(topics.values()))[:MOST_DRAWN]
    tallies = {
        label: [
            sum(number for phrase, number in said.items() if topics.get(phrase) == topic) for topic in shown
        ]
        for label, said in by_label.items()
        if said.total() >= FEWEST_TO_COMPARE
    }
    if len(tallies) < 2 or not shown:
        return []
    series = [
        Series(f"{label} ({by_label[label].total():,})", [n / by_label[label].total() for n in each])
        for label, each in tallies.items()
    ]
    rows = [
        [topic, label, each[place], each[place] / by_label[label].total()]
        for place, topic in enumerate(shown)
        for label, each in tallies.items()
    ]
    table = Table({"Effect": "text", "Label": "text", "Statements": "count", "Share": "share"}, rows)
    text = f"Each label's statements about {named(query)}, at any confidence. In brackets: how many it has."
    return [
        Section(
            "labels",
            "Compared between labels",
            text,
            [Chart("heat", "Share of each column", shown, series)],
            table,
            is_counted,
        )
    ]
