"""Review by keyboard, and the Screen rows of CASES.md on a coordinator's pages."""

from playwright.sync_api import expect

from tests.browser.site import STANCE, posts
from tests.browser.window import PHONE, button, press_and_load, scrolls_sideways


def disputed(site, texts, questions=STANCE, **answers):
    """Each keyword is an annotator, with their label for each text."""
    project = site.project(texts, questions, size=len(texts), overlap=len(answers))
    for name, labels in answers.items():
        chosen = dict(zip(texts, labels, strict=True))
        project.answer_all(name, lambda item, chosen=chosen: {"labels": {"stance": [chosen[item["text"]]]}})
    return project


def three_disputes(site):
    return disputed(site, posts(3), ann=["pro", "pro", "pro"], bob=["anti", "anti", "neutral"])


def shown(page):
    return page.locator("article .text").text_content()


def gold(project, *columns):
    return {row["text"]: tuple(row[name] for name in ("stance", *columns)) for row in project.export("gold")}


def test_a_decision_with_a_reason_and_its_undo(site, windows):
    project = three_disputes(site)
    page = project.open(windows, "review")
    first = shown(page)
    page.keyboard.press("Enter")  # nothing is chosen yet
    page.keyboard.type("2gRule 3 applies")
    press_and_load(page, "Enter")
    expect(page.get_by_text("1 of 2 disputes")).to_be_visible()
    settled = {first: ("anti", "adjudicated", "Rule 3 applies")}
    assert gold(project, "stance_source", "stance_decision_reason") == settled

    page.keyboard.press("1")
    page.keyboard.press("Backspace")  # takes back the 1, and no more
    expect(page.locator(".options [aria-pressed=true]")).to_have_count(0)
    assert gold(project) == {first: ("anti",)}
    press_and_load(page, "Backspace")
    assert shown(page) == first
    assert gold(project) == {}


def test_later_set_aside_and_example(site, windows):
    project = three_disputes(site)
    page = project.open(windows, "review")
    later = shown(page)
    press_and_load(page, "s")
    aside = shown(page)
    press_and_load(page, "a")
    example = shown(page)
    page.keyboard.press("1")
    press_and_load(page, "x")
    assert len({later, aside, example}) == 3
    assert shown(page) == later
    assert gold(project) == {example: ("pro",)}
    page.keyboard.press("h")
    expect(page.get_by_role("dialog")).to_contain_text(example)
    page.goto(f"{project.home}export")
    expect(page.get_by_text("Left out 1 item set aside in review.")).to_be_visible()


def test_a_comment_reaches_those_who_answered(site, windows):
    project = three_disputes(site)
    page = project.open(windows, "review")
    first = shown(page)
    page.keyboard.type("cas in example 2")
    page.keyboard.press("Tab")
    press_and_load(page, "Enter")
    assert shown(page) == first
    assert gold(project) == {}

    annotator = project.open(windows, name="ann")
    annotator.get_by_role("link", name=first).click()
    expect(annotator.get_by_text("as in example 2", exact=True)).to_be_visible()


def test_the_filter_holds_until_its_items_are_settled(site, windows):
    project = three_disputes(site)
    page = project.open(windows, "review")
    page.get_by_label("Show only").select_option(label="pro or neutral (1)")
    with page.expect_navigation():
        button(page, "Filter").click()
    assert shown(page) == posts(3)[2]
    page.keyboard.press("3")
    press_and_load(page, "Enter")
    expect(page.get_by_role("link", name="Show the other 2")).to_be_visible()


def test_bulk_resolution_previews_and_is_undone_at_once(site, windows):
    texts = posts(3)
    project = disputed(site, texts, ann=["pro"] * 3, bob=["anti"] * 3, cat=["pro", "anti", "neutral"])
    page = project.open(windows, "review")
    page.get_by_role("link", name="Settle in bulk").click()
    expect(page.get_by_text("set gold on 2 of 3 disputed items")).to_be_visible()
    page.get_by_label("Least confidence").fill("70")
    button(page, "Preview").click()
    expect(page.get_by_text("set gold on 0 of 3 disputed items")).to_be_visible()
    assert gold(project) == {}

    page.go_back()
    with page.expect_navigation():
        button(page, "Settle 2 items").click()
    assert gold(project, "stance_source") == {
        texts[0]: ("pro", "aggregated"),
        texts[1]: ("anti", "aggregated"),
    }
    press_and_load(page, "Backspace")
    assert gold(project) == {}


def test_a_keyword_after_emoji_is_marked_but_never_while_labelling(site, windows):
    text = "🚀🚀 booster <script>alert(1)</script> done"
    questions = [{"name": "stance", "labels": [{"name": "pro", "keywords": ["boost*"]}, "anti"]}]
    project = site.project([text], questions, size=1, overlap=2)
    for name, key in (("ann", "1"), ("bob", "2")):
        desk = project.desk(windows, name)
        expect(desk.page.locator("mark")).to_have_count(0)
        desk.answer(key)
        desk.wait_until_saved()
    page = project.open(windows)
    for path in ("review", "corpus/item?id=i0", "corpus?search=booster"):
        page.goto(project.home + path)
        expect(page.locator("mark")).to_have_text(["booster"])
        expect(page.get_by_text(text)).to_be_visible()


def test_review_on_a_phone(site, windows):
    project = three_disputes(site)
    page = project.open(windows, "review", **PHONE)
    first = shown(page)
    assert not scrolls_sideways(page)
    button(page, "neutral").or_(button(page, "neutral proposed")).tap()
    with page.expect_navigation():
        page.locator("#confirm").tap()
    assert gold(project) == {first: ("neutral",)}
