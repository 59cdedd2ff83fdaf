"""Each study's protocol, set up from the round form and then carried out."""

from collections import Counter

from playwright.sync_api import expect

from tests.browser.site import posts
from tests.browser.window import Desk, button


def start(page, project, protocol, size, *people):
    page.goto(f"{project.home}rounds/new")
    with page.expect_navigation():
        page.get_by_role("link", name=protocol).click()
    page.get_by_label("Items", exact=True).fill(str(size))
    for name in people:
        page.get_by_role("checkbox", name=name, exact=True).check()
    button(page, "Start round").click()
    expect(page.locator("h1 .tag")).to_have_text("open")


def choosing(label):
    return lambda item: {"labels": {"stance": [label]}}


def test_ads_study_has_two_people_on_a_fifth(site, windows):
    project = site.project(posts(30))
    page = project.open(windows)
    start(page, project, "Ads study", 20)
    assert [project.answer_all("ann", choosing("pro")), project.answer_all("bob", choosing("anti"))] == [
        20,
        4,
    ]
    assert Counter(row["stance_source"] for row in project.export("gold")) == {"single": 16}
    page.goto(f"{project.home}review")
    expect(page.get_by_text("1 of 4 disputes")).to_be_visible()


def test_french_study_labels_once_and_discusses_doubts(site, windows):
    project = site.project(posts(10))
    page = project.open(windows)
    start(page, project, "French study", 5)
    desk = project.desk(windows)
    desk.press("d")
    desk.page.keyboard.type("Ironie ?")
    doubted = desk.answer("Enter", "1")
    for key in "2323":
        desk.answer(key)
    desk.wait_until_done()
    assert Counter(row["stance_source"] for row in project.export("gold")) == {"single": 4}
    page.goto(f"{project.home}review")
    expect(page.locator("article")).to_contain_text(doubted)
    expect(page.get_by_text("Ironie ?")).to_be_visible()


def test_attitudes_study_trains_labels_validates_and_passes_over(site, windows):
    project = site.project([{"text": text, "author": f"author {text}"} for text in posts(6)])
    project.upload([{"id": "i0", "stance": "pro"}, {"id": "i1", "stance": "pro"}], "gold")
    page = project.open(windows)

    start(page, project, "Attitudes 1", 2)
    for name, label in (("ann", "pro"), ("bob", "pro"), ("cat", "anti")):
        assert project.answer_all(name, choosing(label)) == 2
    page.reload()
    expect(page.locator("tbody .tag")).to_have_text(["passed", "passed", "not passed"])

    start(page, project, "Attitudes 2", 4, "ann")
    assert project.answer_all("bob", choosing("anti")) == 0
    assert project.answer_all("ann", choosing("anti")) == 4

    start(page, project, "Attitudes 3", 6)
    assert project.answer_all("cat", choosing("anti")) == 0  # did not qualify
    assert project.answer_all("bob", choosing("anti")) == 4  # not the two that he trained on
    assert Counter(row["stance_source"] for row in project.export("gold"))["validated"] == 4
    with page.expect_navigation():
        button(page, "Close").click()
    expect(page.locator("h1 .tag")).to_have_text("closed")

    start(page, project, "Attitudes 4", 6)
    page.get_by_role("main").get_by_role("link", name="Label", exact=True).click()
    desk = Desk(page)
    overruled = desk.answer("3")
    for _ in range(5):
        desk.answer("Enter")
    desk.wait_until_done()
    gold = {row["text"]: row for row in project.export("gold")}
    assert (gold[overruled]["stance"], gold[overruled]["stance_source"]) == ("neutral", "adjudicated")
    assert len(gold) == 6
