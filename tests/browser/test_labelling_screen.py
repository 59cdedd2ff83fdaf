"""The Screen rows of CASES.md, and everything else that an annotator does."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.site import posts
from tests.browser.window import PHONE, button, scrolls_sideways

BRANCHING = [
    {"name": "relevant", "labels": ["yes", "no"]},
    {"name": "topics", "kind": "multi", "when": {"relevant": "yes"}, "labels": ["cost", "safety", "access"]},
    {"name": "trust", "kind": "ordinal", "when": {"relevant": "yes"}, "labels": ["low", "middle", "high"]},
]
DEFINED = [
    {
        "name": "stance",
        "labels": [
            {"name": "pro", "definition": "In favour of the jab.", "examples": ["Booked mine!"]},
            {"name": "anti", "definition": "Against the jab."},
        ],
    }
]


def numbered(count):
    return [{"name": "topic", "labels": [f"topic {number}" for number in range(1, count + 1)]}]


def test_a_single_choice_submits_itself_and_the_round_ends(site, windows):
    project = site.project(posts(3), size=3)
    desk = project.desk(windows)
    expect(desk.page.locator("#tally")).to_contain_text("0 done")
    given = {desk.answer("1"): "pro", desk.answer("2"): "anti"}
    expect(desk.page.locator("#tally")).to_contain_text("2 done")
    given[desk.text] = "neutral"
    desk.option("neutral").click()
    desk.wait_until_done()
    assert project.labels() == given
    assert project.rounds()[0]["status"] == "closed"


def test_an_idle_screen_picks_up_a_new_round(site, windows):
    project = site.project(posts(3))
    page = project.open(windows, "label", "ann")
    expect(page.locator("#idle")).to_contain_text("when a round opens")
    project.start_round(size=3)
    expect(page.locator("#text")).to_contain_text("about the clinic")


def test_the_page_weighs_under_150_kilobytes(site, windows):
    page = site.project(posts(9), numbered(77), size=9).desk(windows).page
    sizes = page.evaluate("performance.getEntries().map((entry) => entry.decodedBodySize ?? 0)")
    assert 20_000 < sum(sizes) < 150_000


def test_direction_is_set_per_text(site, windows):
    arabic = "أخذت الجرعة 2 اليوم https://example.org/a?b=1 والحمد لله"
    texts = ["First in English", arabic, "Last in English"]
    desk = site.project(texts, size=3).desk(windows)
    directions = {}
    for key in "123":
        directions[desk.text] = desk.item.evaluate("(node) => getComputedStyle(node).direction")
        desk.answer(key)
    assert directions == dict(zip(texts, ["ltr", "rtl", "ltr"], strict=True))


def test_markup_line_breaks_and_context_show_as_they_came(site, windows):
    row = {"text": "<script>alert(1)</script>\n\n<b>two</b>", "context": "<img src=x onerror=alert(2)>"}
    desk = site.project([row], size=1).desk(windows)
    assert desk.item.inner_text() == row["text"]
    expect(desk.page.locator("#context")).to_have_text(row["context"])


def test_fifteen_labels_each_have_a_key_of_their_own(site, windows):
    project = site.project(posts(15), numbered(15), size=15)
    desk = project.desk(windows)
    keys = desk.page.locator(".options kbd").all_text_contents()
    commands = desk.page.locator(".commands kbd").all_text_contents()
    assert len({*keys, *commands}) == 15 + len(commands)
    given = {desk.answer(key.lower()): f"topic {number}" for number, key in enumerate(keys, 1)}
    desk.wait_until_done()
    assert project.labels() == given


def test_every_one_of_77_labels_is_found_by_typing(site, windows):
    questions = [numbered(77)[0] | {"kind": "multi"}]
    project = site.project(posts(2), questions, size=2)
    desk = project.desk(windows)
    desk.press("f")
    for number in range(1, 78):
        desk.page.keyboard.insert_text(f"topic {number}")
        desk.page.keyboard.press("Enter")
    desk.page.keyboard.press("Enter")
    desk.wait_until_saved()
    assert list(project.labels().values()) == [questions[0]["labels"]]


def test_typing_to_find_never_labels(site, windows):
    questions = numbered(77)
    questions[0]["labels"][50] = "Sécurité"
    project = site.project(posts(4), questions, size=4)
    desk = project.desk(windows)
    first = desk.text
    desk.page.keyboard.type("fsecu")
    expect(desk.page.locator(".options button:visible")).to_have_count(1)
    assert desk.answer("Enter") == first

    desk.page.keyboard.type("no such 123")  # the box keeps the focus from item to item
    second = desk.text
    desk.press("Enter", "ControlOrMeta+a")
    desk.page.keyboard.type("topic 7")
    assert desk.answer("ArrowDown", "Enter") == second
    third = desk.answer("Escape", "2")
    desk.wait_until_saved()
    assert project.labels() == {first: "Sécurité", second: "topic 70", third: "topic 2"}


def test_doubt_with_digits_in_its_comment(site, windows):
    project = site.project(posts(3), size=3)
    desk = project.desk(windows)
    first = desk.text
    desk.press("d")
    desk.page.keyboard.type("1 or 2? she had 3 doses")
    assert desk.answer("Enter", "2") == first
    expect(desk.page.locator("#comment")).to_be_hidden()
    desk.answer("1")
    desk.wait_until_saved()
    rows = [(row["label"], row["doubt"], row["comment"]) for row in project.export("answers")]
    assert rows == [("anti", True, "1 or 2? she had 3 doses"), ("pro", False, None)]


@pytest.mark.parametrize(
    ("event", "label"),
    [
        pytest.param({"code": "Digit2", "key": "é"}, "topic 2", id="azerty"),
        pytest.param({"code": "Digit2", "key": "2", "modifiers": 8}, "topic 2", id="azerty-shift"),
        pytest.param({"code": "Numpad3", "key": "3", "isKeypad": True}, "topic 3", id="number-pad"),
        pytest.param({"code": "KeyW", "key": "ц"}, "topic 12", id="cyrillic"),
    ],
)
def test_keys_go_by_position(site, windows, event, label):
    project = site.project(posts(2), numbered(15), size=2)
    desk = project.desk(windows)
    first = desk.text
    desk.send_keys(event)
    desk.wait_until_saved()
    assert project.labels() == {first: label}


def test_composition_and_browser_shortcuts_trigger_nothing(site, windows):
    project = site.project(posts(2), numbered(15), size=2)
    desk = project.desk(windows)
    first = desk.text
    desk.send_keys({"code": "Digit1", "key": "Process", "windowsVirtualKeyCode": 229})
    desk.press("Alt+2", "f")
    session = desk.page.context.new_cdp_session(desk.page)
    session.send("Input.imeSetComposition", {"text": "topic", "selectionStart": 5, "selectionEnd": 5})
    desk.send_keys({"code": "Enter", "key": "Enter"})
    assert desk.text == first
    expect(desk.mark).to_be_empty()
    assert project.labels() == {}


def test_conditional_multi_and_ordinal_questions(site, windows):
    project = site.project(posts(4), BRANCHING, size=4)
    desk = project.desk(windows)
    expect(desk.page.get_by_role("group", name="topics")).to_be_hidden()
    irrelevant = desk.answer("2")
    # The first Enter finds nothing ticked, and the second 2 takes its tick back.
    several = desk.answer("1", "Enter", "1", "2", "3", "2", "Enter", "3")
    none = desk.answer("1", "n", "1")
    changed_mind = desk.answer("1", "3", "Backspace", "2")
    desk.wait_until_done()
    answers = {}
    for row in project.export("answers"):
        answers.setdefault(row["text"], {})[row["question"]] = row["label"]
    assert answers == {
        irrelevant: {"relevant": "no"},
        several: {"relevant": "yes", "topics": ["cost", "access"], "trust": "high"},
        none: {"relevant": "yes", "topics": [], "trust": "low"},
        changed_mind: {"relevant": "no"},
    }


def test_going_back_and_recent_items(site, windows):
    project = site.project(posts(6), size=6)
    desk = project.desk(windows)
    first, second, third = desk.answer("1"), desk.answer("2"), desk.text
    desk.press("Backspace")
    assert desk.text == second
    expect(desk.option("anti")).to_have_attribute("aria-pressed", "true")
    desk.press("Backspace")
    assert desk.text == first
    desk.press("Escape")
    assert desk.text == third
    desk.wait_until_saved()

    with desk.page.expect_response("**/recent"):
        desk.page.reload()
    desk.press("l")
    expect(desk.page.locator("#recent-list .snippet")).to_have_text([second, first])
    button(desk.page, first).click()
    assert desk.answer("3") == first
    assert desk.text == third
    desk.wait_until_saved()
    assert project.labels() == {first: "neutral", second: "anti"}


def test_a_skipped_item_goes_to_someone_else(site, windows):
    project = site.project(posts(2), size=2)
    desk = project.desk(windows)
    skipped, answered = desk.answer("s"), desk.answer("1")
    desk.wait_until_done()
    assert project.labels() == {answered: "pro"}
    assert project.desk(windows, "bob").text == skipped


def test_definitions_are_one_key_away_and_keys_rest_meanwhile(site, windows):
    desk = site.project(posts(2), DEFINED, size=2).desk(windows)
    first, dialog = desk.text, desk.page.get_by_role("dialog")
    desk.press("h")
    expect(dialog).to_contain_text("In favour of the jab.")
    expect(dialog).to_contain_text("Booked mine!")
    desk.press("1", "h")
    expect(dialog).to_be_hidden()
    assert desk.text == first


def test_time_is_taken_per_item(site, windows):
    project = site.project(posts(3), size=3)
    started = time.monotonic()
    desk = project.desk(windows)
    desk.page.clock.install()
    desk.answer("3")
    desk.page.clock.fast_forward(90_000)
    slow, quick = desk.answer("1"), desk.answer("2")
    desk.wait_until_saved()
    seconds = {row["text"]: row["seconds"] for row in project.export("answers")}
    assert 0 <= seconds[quick] < time.monotonic() - started
    assert 90 <= seconds[slow] < 90 + time.monotonic() - started


def test_qualification_gives_feedback_after_each_item(site, windows):
    project = site.project(posts(2), DEFINED)
    project.upload([{"id": "i0", "stance": "pro"}, {"id": "i1", "stance": "pro"}], "gold")
    project.start_round(size=2, kind="qualification")
    desk = project.desk(windows)
    first, feedback = desk.text, desk.page.locator("#feedback")
    desk.press("2")
    expect(feedback).to_contain_text("Not quite")
    expect(feedback).to_contain_text("pro In favour of the jab.")
    assert desk.answer("1", "Enter") == first  # the 1 comes too late to count
    desk.press("1")
    expect(feedback).to_contain_text("✓ Right")
    desk.press("Enter")
    expect(desk.page.locator("#idle")).to_contain_text("1 of 2 right, not passed")


def test_validation_shows_the_earlier_label(site, windows):
    project = site.project(posts(2), size=2)
    project.answer_all("bob", lambda item: {"labels": {"stance": ["anti"]}})
    project.start_round(size=2, kind="validation")
    desk = project.desk(windows)
    expect(desk.page.locator("#banner")).to_contain_text("Earlier label: anti")
    confirmed, _ = desk.answer("Enter"), desk.answer("1")
    desk.wait_until_done()
    gold = [(row["text"], row["stance"], row["stance_source"]) for row in project.export("gold")]
    assert gold == [(confirmed, "anti", "validated")]
    assert [row["independent"] for row in project.export("answers") if row["annotator"] == "ann"] == [
        False
    ] * 2


def test_labelling_on_a_phone(site, windows):
    project = site.project(["https://example.org/" + "long" * 60], BRANCHING, size=1)
    desk = project.desk(windows, **PHONE)
    page = desk.page
    desk.option("yes").tap()
    desk.option("safety").tap()
    page.get_by_role("button", name="Doubt").tap()
    assert not scrolls_sideways(page)
    for control in page.locator(".options button:visible, .commands button").all():
        box = control.bounding_box()
        assert box["height"] >= 44
        assert 0 <= box["x"] <= 390 - box["width"]
    page.locator("#confirm").tap()
    desk.option("high").tap()
    desk.wait_until_done()
    assert [row["label"] for row in project.export("answers")] == ["yes", ["safety"], "high"]
