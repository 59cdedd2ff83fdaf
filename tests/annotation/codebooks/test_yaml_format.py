import pytest

from annotation.codebooks import yaml_format
from annotation.errors import Refused

CODEBOOK = """\
questions:
  - name: relevant
    labels: [yes, no, 007, null]
  - name: stance
    Kind: Ordinal  # from against to for
    when: {relevant: Yes}
    labels:
      - name: hésitant
        definition: "Unsure: see #waiting"
        keywords: unsure
      - pro
"""


def with_label(line):
    return f"questions:\n  - name: q\n    labels:\n      - other\n      - name: a\n        {line}\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_scalar_is_text(encoding):
    relevant, stance = yaml_format.parse_bytes(CODEBOOK.replace("\n", "\r\n").encode(encoding)).asked
    assert [label.name for label in relevant.labels] == ["yes", "no", "007", "null"]
    assert (stance.kind, stance.when) == ("ordinal", {relevant.id: (relevant.labels[0].id,)})
    label = stance.labels[0]
    assert (label.name, label.definition, label.keywords) == ("hésitant", "Unsure: see #waiting", ("unsure",))


def test_a_dump_reads_back():
    for codebook in (yaml_format.parse(CODEBOOK), *map(yaml_format.load, yaml_format.preset_names())):
        assert yaml_format.parse(yaml_format.dump(codebook)) == codebook


def test_an_edit_keeps_ids_and_retires_what_it_leaves_out():
    before = yaml_format.parse("questions: [{name: q, labels: [a, b, c]}]")
    after = yaml_format.parse("questions: [{name: Q, labels: [c, d, A]}]", before)
    a, b, c = before.asked[0].labels
    assert [label.id for label in after.asked[0].labels] == [c.id, before.next_id(), a.id]
    assert after.labels[b.id].retired


REFUSED = {
    "line 6, YAML would drop #antivax": with_label("definition: Uses #antivax tags"),
    "line 7, YAML would drop #jab": with_label("keywords:\n          - #jab"),
    "keywords of .* must be a list": with_label("keywords: jab, shot"),
    "Name is given twice": with_label("Name: b"),
    'unknown key "keyword"': with_label("keyword: [jab]"),
    "Put it in quotes": with_label("examples: [Note: this]"),
    "whole number": with_label("min_matches: two"),
    "line 2.*Indent with spaces": "questions:\n\t- name: q\n",
    "not a question above it": "questions: [{name: q, when: {later: a}, labels: [a, b]}]",
    "appears 2 times": "questions: [{name: q, labels: [a, A]}]",
    "exports have a column": "questions: [{name: text, labels: [a, b]}]",
    "must be a YAML mapping": "",
    "at most 100 YAML aliases": "description: &a x\nquestions: [" + "*a, " * 101 + "]",
    "at most 2 MB": "#" * (yaml_format.LARGEST_FILE + 1),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_cause(cause):
    with pytest.raises(Refused, match=cause):
        yaml_format.parse_bytes(REFUSED[cause].encode())
