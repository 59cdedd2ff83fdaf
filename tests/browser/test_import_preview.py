from playwright.sync_api import expect

from tests.browser.test_accessibility import violations
from tests.browser.window import PHONE, button, scrolls_sideways

POSTS = "7;03/04/2021;<script>alert(1)</script> at the café\n8;05/04/2021;The clinic opens at nine\n"


def test_the_preview_follows_what_is_chosen_and_then_imports_that(site, windows):
    project = site.project()
    page = project.open(windows, "import", **PHONE)
    file = {"name": "posts.csv", "mimeType": "text/csv", "buffer": POSTS.encode()}
    page.get_by_label("File", exact=True).set_input_files(file)
    button(page, "Preview").click()

    page.get_by_text("semicolons between cells, header on row 1").click()
    page.get_by_label("Header row").fill("0")
    page.keyboard.press("Tab")
    expect(page.get_by_role("columnheader", name="column 3 Text")).to_be_visible()
    expect(page.get_by_label("Comes from")).to_be_focused()
    page.get_by_label("Date", exact=True).select_option("column 2")
    expect(page.get_by_role("columnheader", name="column 2 Date")).to_be_visible()
    button(page, "Import").click()
    expect(page.get_by_role("alert")).to_have_text("Say what 03/04/2021 means.")
    assert not scrolls_sideways(page)
    assert violations(page) == []

    page.get_by_label("03/04/2021 means").select_option("dmy")
    button(page, "Import").click()
    expect(page.get_by_text("Added 2 items.")).to_be_visible()
    assert [(row["created_at"], row["text"]) for row in project.export("items")] == [
        tuple(line.split(";")[1:]) for line in POSTS.splitlines()
    ]
