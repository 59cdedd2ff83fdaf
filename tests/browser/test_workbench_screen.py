"""The pages that ask the worker, with the real encoder."""

import pytest
from playwright.sync_api import expect

from tests.browser.site import Site
from tests.browser.window import button
from tests.installation import Installation, wait_for

TEXTS = {
    "pro": "So grateful for my jab at clinic number {}",
    "anti": "They will never make me take poison number {}",
    "neutral": "Bus line {} is diverted on Sunday",
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("workbench")).serving() as installation:
        project = Site(installation).project(encoder="")
        rows = [
            {"text": text.format(number), "stance": label if number < 10 else ""}
            for label, text in TEXTS.items()
            for number in range(20)
        ]
        project.upload(rows, "gold")
        wait_for(lambda: '"curve"' in project.admin.get(f"/api/v1/{project.api}/model").text, 180)
        yield project


def test_typing_previews_weak_labels_and_saving_keeps_them(project, windows):
    page = project.open(windows, "weak")
    expect(page.locator("#coverage")).to_have_text("0%")
    page.get_by_label("Keywords").fill("grate*")
    expect(page.locator("#coverage")).to_have_text("33%")
    expect(page.locator(".results mark").first).to_have_text("grateful")
    page.get_by_label("Phrases").fill("The bus is diverted this Sunday")
    expect(page.locator("#coverage")).to_have_text("67%")
    expect(page.get_by_text("Matched, but the gold says otherwise")).to_be_visible()
    assert {row["stance"] for row in project.export("weak")} == {None}

    page.get_by_role("link", name="Discard changes").click()
    page.get_by_role("button", name="+ grateful", exact=True).click()
    button(page, "Save").click()
    expect(page.locator("#coverage")).to_have_text("33%")
    assert {row["text"][:2] for row in project.export("weak") if row["stance"] == "pro"} == {"So"}


def test_trying_a_text(project, windows):
    page = project.open(windows, "model/try")
    page.get_by_label("Text", exact=True).fill("Nobody is injecting me with that toxic stuff")
    button(page, "Predict").click()
    expect(page.get_by_role("row").filter(has_text="predicted")).to_contain_text("anti")
