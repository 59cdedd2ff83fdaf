import re

from playwright.sync_api import expect

from tests.browser.test_accessibility import violations
from tests.browser.window import PHONE, button, scrolls_sideways

HOSTILE = "<img src=x onerror=alert(1)> <b>%{x}"
QUESTIONS = [{"name": "stance", "labels": [HOSTILE, "anti"]}, {"name": "tone", "labels": ["calm", "angry"]}]


def test_a_report_waits_for_the_worker_and_draws_labels_as_text(site, windows):
    project = site.project(questions=QUESTIONS)
    rows = [
        {"text": f"Post {n} about the clinic", "stance": "anti" if n % 3 else HOSTILE, "author": f"u{n % 4}"}
        | {"tone": "calm" if n % 2 else "angry", "created_at": f"2021-0{1 + n % 5}-01"}
        for n in range(150)
    ]
    project.upload(rows, "gold")
    page = project.open(windows, "reports", "rita", **PHONE)
    page.get_by_role("link", name="Trends").click()
    expect(page.locator("#finding")).to_contain_text("150 items")
    page.locator(".plot").first.scroll_into_view_if_needed()
    expect(page.locator(".legendtext").last).to_have_text(HOSTILE)
    assert violations(page) == []
    assert not scrolls_sideways(page)

    page.get_by_label("Question").select_option("tone")
    expect(page.locator("optgroup[label=stance]")).to_have_attribute("disabled", "")
    button(page, "Update").click()
    expect(page.locator("#finding")).to_contain_text(re.compile("calm|angry"))
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as HTML").click()
    assert "calm" in download.value.path().read_text(encoding="utf-8")
