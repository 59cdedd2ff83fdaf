"""The whole loop in the browser, from an empty installation, with the real encoder."""

import csv
import json
from collections import Counter

import krippendorff
import pytest
from playwright.sync_api import expect
from sklearn.metrics import accuracy_score, cohen_kappa_score

from annotation.demo.actions import POSTS
from tests.browser.site import LINK, PASSWORD
from tests.browser.window import Desk, button, go_to, press_and_load
from tests.installation import Installation

LABELS = ["positive", "negative", "neutral", "positive but dissatisfied"]
CODEBOOK = """
questions:
  - name: stance
    labels:
      - {name: positive, phrases: [So grateful to get my vaccine today], keywords: [grateful, relie*]}
      - {name: negative, phrases: [I refuse this experimental vaccine], keywords: [poison, experiment*]}
      - {name: neutral, phrases: [Officials announce new vaccine deliveries], keywords: [announce*]}
      - {name: positive but dissatisfied, phrases: [I want the jab but the rollout is a shambles]}
"""
ITEMS, FIRST_ROUND, SECOND_ROUND, DISAGREEMENTS = 240, 40, 10, 5
MODEL_MS = 300_000  # the first use may download the encoder


@pytest.fixture
def installation(tmp_path):
    with Installation(tmp_path).serving() as running:
        yield running


def write_posts(path):
    """Returns each text's stance, which the file does not hold."""
    with POSTS.open(encoding="utf-8", newline="") as file:
        distinct = {" ".join(post["text"].casefold().split()): post for post in csv.DictReader(file)}
    chosen = list(distinct.values())[:ITEMS]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, ["id", "text", "author"], extrasaction="ignore")
        writer.writeheader()
        writer.writerows(chosen)
    return {post["text"]: post["stance"] for post in chosen}


def next_step(page, name):
    go_to(page, "Overview")
    with page.expect_navigation():
        page.locator(".next").get_by_role("link", name=name).click()


def create_project(page, installation):
    page.goto(LINK.search(installation.log.read_text()).group())
    page.get_by_label("User name").fill("maria")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Continue").click()
    with page.expect_navigation():
        page.get_by_role("link", name="New project").click()
    page.get_by_label("Project name").fill("Jab talk")
    page.get_by_label("From a file").check()
    page.get_by_label("Codebook file").set_input_files(installation.write("codebook.yaml", CODEBOOK))
    button(page, "Create project").click()


def invite(page, newcomer, name):
    page.get_by_label("User name").fill(name)
    button(page, "Invite").click()
    newcomer.goto(page.get_by_label(f"Send this link to {name}").input_value())
    newcomer.get_by_label("Password").fill(PASSWORD)
    button(newcomer, "Continue").click()
    expect(newcomer.get_by_text("Nothing to label now")).to_be_visible()
    return newcomer


def start_round(page, size, overlap):
    """Returns how many items each strategy drew."""
    next_step(page, "Set up the round")
    page.get_by_label("Items", exact=True).fill(str(size))
    page.get_by_label("People per item").fill(str(overlap))
    button(page, "Start round").click()
    expect(page.locator("h1 .tag")).to_have_text("open", timeout=MODEL_MS)
    facts = page.locator("section", has_text="How its items were drawn")
    numbers = map(int, facts.locator("dd").all_text_contents())
    return dict(zip(facts.locator("dt").all_text_contents(), numbers, strict=True))


def label(page, count, choose):
    go_to(page, "Overview")
    page.get_by_role("link", name="Start labelling").click()
    desk, given = Desk(page), {}
    for _ in range(count):
        text = desk.text
        given[text] = choose(text)
        desk.answer(str(LABELS.index(given[text]) + 1))
    desk.wait_until_done()
    page.get_by_role("link", name="Back to the overview").click()
    return given


def check_agreement(page, first, second):
    codes = [[LABELS.index(given[text]) for text in first] for given in (first, second)]
    observed = accuracy_score(*codes)
    chance = sum((times / (2 * len(first))) ** 2 for times in Counter(codes[0] + codes[1]).values())
    expected = {
        "aoa": observed,
        "cohen": cohen_kappa_score(*codes),
        "fleiss": (observed - chance) / (1 - chance),
        "krippendorff": krippendorff.alpha(codes, level_of_measurement="nominal"),
    }
    go_to(page, "Agreement")
    shown = {key: float(page.locator(f"#{key} b").text_content()) for key in expected}
    assert shown == pytest.approx(expected, abs=0.00501)


def download_gold(page):
    go_to(page, "Export")
    page.get_by_role("radio", name="JSONL").check()
    with page.expect_download() as download:
        button(page, "Download").click()
    with download.value.path().open(encoding="utf-8") as file:
        return {row["text"]: row for row in map(json.loads, file)}


def test_from_an_empty_installation_to_the_export(installation, windows, tmp_path):
    truth = write_posts(tmp_path / "posts.csv")
    page = windows.open(installation.address)
    create_project(page, installation)

    next_step(page, "Import items")
    page.locator("input[type=file]").set_input_files(tmp_path / "posts.csv")
    button(page, "Preview").click()
    button(page, "Import").click()
    page.get_by_role("link", name="Go on to the next step").click()
    expect(page.locator("#count-items")).to_have_text(str(ITEMS))

    next_step(page, "Invite people")
    ann, bob = (invite(page, windows.open(installation.address), name) for name in ("ann", "bob"))

    assert start_round(page, FIRST_ROUND, 2) == {"Weak-label seeding": 32, "Random test draw": 8}
    by_ann = label(ann, FIRST_ROUND, truth.get)
    slips = {text: LABELS[LABELS.index(truth[text]) - 1] for text in list(by_ann)[:DISAGREEMENTS]}
    by_bob = label(bob, FIRST_ROUND, (truth | slips).get)
    assert len(by_ann) == FIRST_ROUND
    assert by_ann.keys() == by_bob.keys()
    check_agreement(page, by_ann, by_bob)

    go_to(page, "Overview")
    expect(page.locator("#count-answers")).to_have_text(str(2 * FIRST_ROUND))
    expect(page.locator("#count-gold")).to_have_text(str(FIRST_ROUND - DISAGREEMENTS))
    expect(page.locator("#count-disputed")).to_have_text(str(DISAGREEMENTS))
    next_step(page, "Open review")
    for _ in slips:
        text = page.locator("article .text").text_content()
        expect(page.locator(".comparison")).to_contain_text(slips[text])
        page.keyboard.press(str(LABELS.index(truth[text]) + 1))
        press_and_load(page, "Enter")
    expect(page.get_by_text("Nothing to settle")).to_be_visible()

    # Nobody asks for this model, and the eight test items do not train it.
    go_to(page, "Model")
    expect(page.get_by_role("main")).to_contain_text("Trained on 32 items", timeout=MODEL_MS)
    expect(page.get_by_role("main")).to_contain_text("sentence-transformers/all-MiniLM-L6-v2")
    expect(page.get_by_role("main")).to_contain_text("On 8 test items.")

    assert start_round(page, SECOND_ROUND, 1) == {"Model unsure": 8, "Random test draw": 2}
    second = label(ann, SECOND_ROUND, truth.get)
    assert not second.keys() & by_ann.keys()

    gold = download_gold(page)
    assert {text: row["stance"] for text, row in gold.items()} == by_ann | second
    sources = dict.fromkeys(by_ann, "unanimous") | dict.fromkeys(slips, "adjudicated")
    assert {text: row["stance_source"] for text, row in gold.items()} == sources | dict.fromkeys(
        second, "single"
    )
    assert Counter((row["drawn_in_round"], row["drawn_by"], row["split"]) for row in gold.values()) == {
        (1, "weak", "train"): 32,
        (1, "test", "test"): 8,
        (2, "uncertain", "train"): 8,
        (2, "test", "test"): 2,
    }
