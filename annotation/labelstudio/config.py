"""Label Studio's labelling interface, an XML file: read as a codebook, and written from one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, SubElement, indent, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from annotation.codebooks import edits
from annotation.codebooks.checks import MOST_LABELS, check
from annotation.codebooks.codebook import Codebook
from annotation.columns import NO_LABELS
from annotation.errors import Refused
from annotation.folding import fold
from annotation.wording import listing, quote
from learning.codebook import Kind, Question

ITEM_KEY, DOUBT, COMMENT = "goldloop_id", "goldloop_doubt", "goldloop_comment"
_TEXT_TAGS = ("text", "hypertext")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Control(NamedTuple):
    """A tag that asks a question."""

    name: str
    to_name: str
    type: str
    labels: dict[str, str]
    """What the editor stores, which is the alias if there is one -> the label's name."""


@dataclass(frozen=True)
class Config:
    xml: str
    codebook: Codebook
    controls: tuple[Control, ...]
    text_key: str
    """Where a task's data has the text."""
    context_key: str
    notes: list[str]


class _Tag(NamedTuple):
    kind: str
    attributes: dict[str, str]
    element: Element
    conditions: tuple[dict[str, str], ...]
    """The attributes of the tags, itself or around it, that show it only sometimes."""


def _tags(element: Element, conditions: tuple[dict[str, str], ...] = ()) -> Iterator[_Tag]:
    # Label Studio ignores the case of tags and attributes.
    attributes = {name.lower(): value for name, value in element.attrib.items()}
    conditions += (attributes,) if "visiblewhen" in attributes else ()
    yield _Tag(element.tag.lower(), attributes, element, conditions)
    for child in element:
        yield from _tags(child, conditions)


def parse(xml: str) -> Config:
    try:
        tags = list(_tags(fromstring(xml.strip(), forbid_dtd=True)))
    except (ParseError, DefusedXmlException, RecursionError) as error:
        raise Refused(f"The labelling interface is not valid XML: {error}.") from error
    texts = {
        tag.attributes.get("name", ""): tag.attributes["value"][1:]
        for tag in tags
        if tag.kind in _TEXT_TAGS and re.fullmatch(r"\$[^\s$]+", tag.attributes.get("value", ""))
    }
    codebook, controls, left_out, prompt = Codebook(), list[Control](), list[str](), ""
    for tag in tags:
        name = tag.attributes.get("name", "")
        if tag.kind == "header":
            prompt = tag.attributes.get("value") or (tag.element.text or "").strip()
        elif "toname" not in tag.attributes or name in (DOUBT, COMMENT):
            prompt = prompt if tag.kind == "view" else ""
        elif tag.attributes["toname"] in texts and (control := _control(tag)):
            codebook = _with_question(codebook, controls, tag, control, "" if "$" in prompt else prompt)
            controls.append(control)
            prompt = ""
        else:
            left_out.append(f"{quote(name)} ({tag.element.tag})")
    if not controls:
        raise Refused(
            "The labelling interface has no Choices or Rating on a whole text, which is what Goldloop labels."
            + (f" It has: {listing(left_out)}." if left_out else "")
        )
    check(codebook)
    text_key = texts[controls[0].to_name]
    others = [key for key in texts.values() if key not in (text_key, "details")]
    notes = [f"Left out, as they are not Choices or a Rating on the whole text: {listing(left_out)}."]
    return Config(xml, codebook, tuple(controls), text_key, next(iter(others), ""), notes * bool(left_out))


def _choices(tag: _Tag) -> list[dict[str, str]]:
    return [each.attributes for each in _tags(tag.element) if each.kind == "choice"]


def _control(tag: _Tag) -> Control | None:
    if tag.attributes.get("perregion") == "true":
        return None
    labels = {}
    if tag.kind == "rating":
        most = tag.attributes.get("maxrating", "5")
        if not (most.isdecimal() and len(most) < 5 and int(most) <= MOST_LABELS):
            raise Refused(f"maxRating must be a number up to {MOST_LABELS:,}, not {quote(most)}.")
        labels = {str(stars): str(stars) for stars in range(1, int(most) + 1)}
    elif tag.kind == "choices":
        labels = {each.get("alias") or each.get("value", ""): each.get("value", "") for each in _choices(tag)}
    name = tag.attributes.get("name", "")
    return Control(name, tag.attributes["toname"], tag.kind, labels) if labels else None


def _with_question(
    codebook: Codebook, earlier: Sequence[Control], tag: _Tag, control: Control, prompt: str
) -> Codebook:
    names = [name.strip() for stored, name in control.labels.items() if stored != NO_LABELS]
    # A lone tick box is a question that may have no label.
    is_multi = tag.attributes.get("choice") == "multiple" or len(names) == 1
    kind: Kind = "ordinal" if control.type == "rating" else "multi" if is_multi else "single"
    when = dict(filter(None, (_condition(codebook, earlier, each) for each in tag.conditions)))
    question = Question(control.name, (), kind, prompt, when, id=codebook.next_id())
    codebook = edits.add_labels(codebook, question, names)
    hints = {each.get("value", "").strip(): each.get("hint", "") for each in _choices(tag)}
    question = codebook.by_id[question.id]
    labels = tuple(replace(label, definition=hints.get(label.name, "")) for label in question.labels)
    return codebook.with_question(replace(question, labels=labels))


def _condition(
    codebook: Codebook, earlier: Sequence[Control], attributes: dict[str, str]
) -> tuple[int, tuple[int, ...]] | None:
    """Any other kind of condition leaves the question always asked."""
    control = next((each for each in earlier if each.name == attributes.get("whentagname")), None)
    if control is None or attributes["visiblewhen"] != "choice-selected":
        return None
    question = codebook.question_named(control.name)
    values = [value.strip() for value in attributes.get("whenchoicevalue", "").split(",")]
    names = {fold(control.labels.get(value, value)) for value in values}
    labels = tuple(label.id for label in question.labels if fold(label.name) in names)
    return (question.id, labels) if labels else None


def write(codebook: Codebook, *, context: bool = False, details: bool = False) -> str:
    view = Element("View")
    if context:
        aside = SubElement(view, "View", style="padding-left: 1em; border-left: 3px solid gray; opacity: .8")
        SubElement(aside, "Text", name="context", value="$context")
    SubElement(view, "Text", name="text", value="$text")
    if details:
        SubElement(SubElement(view, "View", style="opacity: .8"), "Text", name="details", value="$details")
    deciding = {label for question in codebook.asked for labels in question.when.values() for label in labels}
    for question in codebook.asked:
        around = view
        for parent, labels in question.when.items():
            shown = {"visibleWhen": "choice-selected", "whenTagName": codebook.by_id[parent].name}
            values = ",".join(_without_comma(_literal(name)) for name in codebook.names(labels))
            around = SubElement(around, "View", shown, whenChoiceValue=values)
        SubElement(around, "Header", value=_literal(question.prompt or question.name))
        how = "multiple" if question.kind == "multi" else "single"
        choices = SubElement(
            around, "Choices", name=question.name, toName="text", choice=how, required="true"
        )
        for label in question.labels:
            value = _literal(label.name)
            choice = SubElement(choices, "Choice", value=value)
            if label.definition:
                choice.set("hint", _literal(label.definition))
            if "," in value and label.id in deciding:
                choice.set("alias", _without_comma(value))
        if question.kind == "multi":
            SubElement(choices, "Choice", value="(none of these)", alias=NO_LABELS)
    remarks = SubElement(view, "View", style="margin-top: 2em")
    doubt = SubElement(remarks, "Choices", name=DOUBT, toName="text", choice="multiple")
    SubElement(doubt, "Choice", value="I am unsure")
    SubElement(remarks, "TextArea", name=COMMENT, toName="text", placeholder="Comment", maxSubmissions="1")
    indent(view)
    return tostring(view, "unicode")


# The full-width signs below fold to the plain ones, so the names still match when answers come back.
def _literal(text: str) -> str:
    """A dollar sign would name a field of the task."""
    return _NOT_XML.sub(" ", text).replace("$", "＄")


def _without_comma(name: str) -> str:
    """Commas part the labels of a condition."""
    return name.replace(",", "，")
