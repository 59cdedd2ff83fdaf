"""axe-core on every page, in light and dark. A page added to annotation/urls.py is visited by itself."""

import csv
import re
from functools import cache

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import URLResolver
from playwright.sync_api import expect

from annotation import urls
from annotation.demo.actions import POSTS
from tests.browser.site import LINK, Site
from tests.browser.window import PHONE, Desk, button, scrolls_sideways
from tests.installation import ROOT, Installation, wait_for

HOSTILE = "<img src=x onerror=alert(1)>"
QUESTIONS = [
    {
        "name": "stance",
        "labels": [
            {
                "name": "positive",
                "definition": "In favour.",
                "examples": ["Booked!"],
                "keywords": ["vaccin*"],
            },
            {"name": "negative", "phrases": ["I refuse this vaccine"]},
            HOSTILE,
        ],
    },
    {"name": "topics", "kind": "multi", "labels": [f"topic {number}" for number in range(12)]},
]
# Ids in a codebook count up from its first question.
SAMPLES = {"number": 1, "question": 1, "label": 2, "first": 2, "second": 3}
SAMPLES |= {"name": "prevalence", "member": 1, "job": 1, "action": "pause"}
QUERIES = {"item": "?id=i0", "similar": "?id=i0"}
# A link's secret and an upload's key are made anew each time, so those pages have tests of their own.
NOT_PAGES = {"codebook-download", "label-studio-interface", "health", "link", "import-preview"}
NOT_PAGES |= {"report-script"}
POST_ONLY = 405
AXE = Axe()


def routes(patterns=urls.urlpatterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        elif pattern.name not in NOT_PAGES and not route.startswith("api/"):
            yield pattern.name, route


@cache
def pages_of(project):
    """A page whose address has a new kind of part fails here, until SAMPLES has a value for it."""
    values = SAMPLES | {"project": project.home.split("/")[2]}
    paths = {
        name: "/" + re.sub(r"<\w+:(\w+)>", lambda part: str(values[part[1]]), route) + QUERIES.get(name, "")
        for name, route in routes()
    }
    return {name: path for name, path in paths.items() if project.admin.get(path).status_code != POST_ONLY}


def violations(page):
    page.wait_for_load_state()
    page.evaluate("document.querySelectorAll('details').forEach((part) => (part.open = true))")
    page.evaluate(AXE.axe_script)
    found = []
    # Only contrast can differ in the dark.
    for scheme, only in (("light", {}), ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]})):
        page.emulate_media(color_scheme=scheme)
        report = page.evaluate("(options) => axe.run(options)", {"resultTypes": ["violations"], **only})
        found += [
            f"{page.url} in {scheme}: {each['id']} at {[node['html'] for node in each['nodes'][:3]]}"
            for each in report["violations"]
            if each["impact"] in ("serious", "critical")
        ]
    return found


def visit(page, path):
    status = page.goto(path).status
    if path.endswith("/label") and status == 200:
        expect(page.locator("#work:visible, #idle:visible")).to_be_visible()
    return status


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("accessibility")).serving() as running:
        yield running


@pytest.fixture(scope="module")
def site(installation):
    return Site(installation)


@pytest.fixture(scope="module")
def full(site):
    """Two rounds answered, disputes and doubts waiting, a model, and a round open."""
    with POSTS.open(encoding="utf-8", newline="") as file:
        posts = list(csv.DictReader(file))[:70]
    rows = [{name: post[name] for name in ("text", "author", "context")} for post in posts]
    project = site.project(rows, QUESTIONS, encoder="", test_share=20)

    def answer(item, slips):
        number = int(item["id"][1:])
        stance = ["positive", "negative", HOSTILE][(number + (slips and number % 4 == 0)) % 3]
        doubt = {"doubt": True, "comment": "Is this irony?"} if slips and number % 9 == 0 else {}
        return {"labels": {"stance": [stance], "topics": [f"topic {number % 2}"]}, **doubt}

    model = f"{project.home}model"
    for size in (30, 40):
        project.start_round(size=size, overlap=2)
        project.answer_all("ann", lambda item: answer(item, False))
        project.answer_all("bob", lambda item: answer(item, True))
    wait_for(lambda: 'class="job"' not in site.admin.get(model).text, 300)
    assert "Trained on" in site.admin.get(model).text
    project.upload([{"id": f"new{number}", "text": f"One more post, number {number}"} for number in range(8)])
    project.start_round(size=6, people={"cat": None})
    return project


def test_the_pages_before_anyone_has_an_account(installation, windows):
    page, found = windows.open(installation.address), []
    for path in ("/login", "/link/used-up", LINK.search(installation.log.read_text()).group()):
        page.goto(path)
        found += violations(page)
    assert found == []


def test_every_page_of_an_empty_project(site, windows):
    project = site.project()
    page, found = project.open(windows), []
    for name, path in pages_of(project).items():
        assert visit(page, path) == (404 if name in QUERIES else 200), path
        found += violations(page)
    assert found == []


def test_every_page_of_a_full_project(full, windows):
    page, found = full.open(windows), []
    for path in pages_of(full).values():
        assert visit(page, path) == 200, path
        found += violations(page)
    assert found == []


def test_every_page_fits_a_phone(full, windows):
    page = full.open(windows, **PHONE)
    assert [path for path in pages_of(full).values() if visit(page, path) and scrolls_sideways(page)] == []


@pytest.mark.parametrize(
    ("name", "pages"),
    [
        ("ann", {"home": 200, "codebook": 200, "item": 200, "label": 200, "review": 403}),
        ("rita", {"home": 200, "codebook": 200, "item": 200, "rounds": 200, "round": 200}),
    ],
)
def test_the_pages_that_differ_by_role(full, windows, name, pages):
    page, found = full.open(windows, name=name), []
    for each, status in pages.items():
        assert visit(page, pages_of(full)[each]) == status
        found += violations(page)
    assert found == []


def test_the_labelling_screen_in_each_state(full, windows):
    desk = Desk(full.open(windows, "label", "cat"))
    found = violations(desk.page)
    desk.page.context.set_offline(True)
    for keys in (["h"], ["Escape", "1", "2", "d"], ["Escape", "Enter", "l"], ["Escape", "Backspace"]):
        desk.press(*keys)
        found += violations(desk.page)
    expect(desk.mark).to_contain_text("not saved")
    assert found == []


def test_messages_secrets_and_faulty_forms(full, windows):
    page = full.open(windows, "people")
    page.get_by_label("User name").fill("newcomer")
    button(page, "Invite").click()
    link = page.get_by_label("Send this link").input_value()
    found = violations(page)

    page.goto(pages_of(full)["edit-label"])
    page.get_by_label("This label is").select_option("retired")
    button(page, "Save").click()
    expect(page.get_by_text("Nothing is saved yet")).to_be_visible()
    found += violations(page)

    page.goto(pages_of(full)["import"])
    page.locator("input[type=file]").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": b"id,text\n1,a\n2,b,c"}
    )
    button(page, "Preview").click()
    expect(page.locator(".notice.error").first).to_be_visible()
    found += violations(page)

    newcomer = windows.open(full.site.address)
    newcomer.goto(link)
    newcomer.get_by_label("Password").fill("short")
    button(newcomer, "Continue").click()
    expect(newcomer.get_by_role("alert")).to_contain_text("too short")
    assert found + violations(newcomer) == []


def test_pages_that_wait_for_the_worker(full, windows):
    page = full.open(windows, "weak")
    before = page.locator("#coverage").text_content()
    page.get_by_label("Keywords").fill("the\nto\nand\nof")
    expect(page.get_by_text("preview, not saved")).to_be_visible()
    expect(page.locator("#coverage")).not_to_have_text(before)
    found = violations(page)

    button(page, "Map and thresholds").click()
    expect(page.locator("svg.map")).to_be_visible()
    found += violations(page)

    page.goto(pages_of(full)["try"])
    page.get_by_label("Text", exact=True).fill("Booked my second dose")
    button(page, "Predict").click()
    expect(page.get_by_text(HOSTILE)).to_be_visible()
    assert found + violations(page) == []


def test_error_pages(site, windows):
    """They share one frame, so those that a working server can be made to show stand for the rest."""
    for template in [*(ROOT / "templates").glob("[45]*.html"), ROOT / "templates/accounts/locked.html"]:
        assert template.read_text(encoding="utf-8").startswith('{% extends "parts/problem.html" %}')
    page = windows.open(site.address)
    assert page.goto("/no-such-page").status == 404
    found = violations(page)

    page.goto("/login")
    page.context.clear_cookies()
    page.get_by_label("User name").fill("ann")
    page.get_by_label("Password").fill("anything")
    button(page, "Sign in").click()
    expect(page.get_by_role("heading")).to_have_text("This form has expired")
    assert found + violations(page) == []


def test_a_label_with_markup_shows_as_text_in_charts(full, windows):
    """The Screen row of CASES.md, here because this project has a model."""
    page = full.open(windows)
    for path in ("agreement", "model"):
        page.goto(full.home + path)
        expect(page.locator("svg.chart").first).to_be_visible()
        expect(page.get_by_role("main").get_by_text(HOSTILE, exact=True).first).to_be_visible()
        expect(page.locator("main img")).to_have_count(0)
