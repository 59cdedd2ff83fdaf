"""The Saving rows of CASES.md, and working ahead of the network."""

from playwright.sync_api import expect

from tests.browser.site import PASSWORD, posts
from tests.browser.window import Desk, button

ANSWERS = "**/assignments/*/answer"


def test_a_double_key_press_answers_one_item(site, windows):
    project = site.project(posts(4), size=4)
    desk = project.desk(windows)
    first = desk.text
    desk.send_keys(*[{"code": "Digit1", "key": "1"}] * 2)
    desk.wait_until_saved()
    assert project.labels() == {first: "pro"}


def test_a_held_key_answers_one_item(site, windows):
    project = site.project(posts(4), size=4)
    desk = project.desk(windows)
    first = desk.answer("2")
    desk.press("2")  # lets the time for a double press pass
    desk.wait_until_saved()
    desk.send_keys(*[{"code": "Digit3", "key": "3", "autoRepeat": True}] * 3)
    desk.wait_until_saved()
    assert project.labels()[first] == "anti"
    assert list(project.labels().values()) == ["anti", "anti"]


def test_an_answer_whose_reply_is_lost_is_sent_again_and_stored_once(site, windows):
    project = site.project(posts(3), size=3)
    desk = project.desk(windows)

    def lose_reply(route):
        route.fetch()
        route.abort()

    desk.page.route(ANSWERS, lose_reply, times=1)
    first = desk.answer("1")
    expect(desk.mark).to_contain_text("1 not saved")
    desk.wait_until_saved()
    assert project.revisions(first) == ["pro"]


def test_answers_given_offline_are_saved_once_online(site, windows):
    project = site.project(posts(8), size=8)
    desk = project.desk(windows)
    desk.page.context.set_offline(True)
    given = {
        desk.answer(key): label for key, label in zip("12312", ["pro", "anti", "neutral"] * 2, strict=False)
    }
    expect(desk.mark).to_have_text("✕ 5 not saved: offline")
    expect(desk.page.locator("#idle")).to_contain_text("kept on this device")
    assert project.labels() == {}

    desk.page.context.set_offline(False)
    desk.wait_until_saved()
    assert project.labels() == given
    assert desk.text not in given


def test_unsent_answers_survive_a_reload(site, windows):
    project = site.project(posts(4), size=4)
    desk = project.desk(windows)
    desk.page.route(ANSWERS, lambda route: route.abort())
    given = {desk.answer("1"): "pro", desk.answer("2"): "anti"}
    desk.page.reload()
    expect(desk.mark).to_contain_text("2 not saved")
    assert desk.text not in given

    desk.page.unroute(ANSWERS)
    desk.wait_until_saved()
    assert project.labels() == given
    assert desk.page.evaluate("localStorage.length") == 0


def test_answers_outlast_an_expired_login(site, windows):
    project = site.project(posts(4), size=4)
    desk = project.desk(windows)
    page = desk.page
    page.context.clear_cookies()
    first = desk.answer("2")
    expect(desk.mark).to_have_text("✕ 1 not saved: signed out")

    page.get_by_role("link", name="sign in again").click()
    page.get_by_label("User name").fill("ann")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in").click()
    Desk(page).wait_until_saved()
    assert project.labels() == {first: "anti"}


def test_a_failing_server_is_not_called_offline(site, windows):
    desk = site.project(posts(3), size=3).desk(windows)
    desk.page.route(ANSWERS, lambda route: route.fulfill(status=502, body="<h1>Bad gateway</h1>"))
    desk.answer("1")
    expect(desk.mark).to_have_text("✕ 1 not saved: server error")


def test_a_page_from_a_wifi_login_is_not_a_receipt(site, windows):
    desk = site.project(posts(3), size=3).desk(windows)
    desk.page.route(ANSWERS, lambda route: route.fulfill(status=200, body="<h1>Welcome aboard</h1>"))
    desk.answer("1")
    expect(desk.mark).to_have_text("✕ 1 not saved: offline")


def test_a_refused_answer_is_owned_up_to_and_asked_again(site, windows):
    project = site.project(posts(2), size=2)
    desk = project.desk(windows)
    desk.page.route(ANSWERS, lambda route: route.fulfill(status=400, json={"detail": "No good."}), times=1)
    first = desk.answer("1")
    expect(desk.page.get_by_role("alert")).to_contain_text("not saved, so its item comes again. No good.")
    expect(desk.mark).to_be_empty()
    second = desk.answer("2")
    assert desk.answer("3") == first
    desk.wait_until_done()
    assert project.labels() == {first: "neutral", second: "anti"}


def test_someone_who_is_removed_is_not_told_saved(site, windows):
    project = site.project(posts(3), size=3)
    desk = project.desk(windows)
    people = project.open(windows, "people")
    people.get_by_role("row").filter(has=people.get_by_label("Role of ann")).get_by_text("Remove").click()
    expect(people.get_by_text("ann is removed")).to_be_visible()
    desk.answer("1")
    expect(desk.mark).to_have_text("✕ 1 not saved: no access")


def test_choosing_five_four_five_leaves_one_current_answer(site, windows):
    scale = [{"name": "trust", "kind": "ordinal", "labels": list("12345")}]
    project = site.project(posts(3), scale, size=3)
    desk = project.desk(windows)
    first = desk.answer("5")
    for key in "45":
        desk.wait_until_saved()
        desk.press("Backspace")
        assert desk.answer(key) == first
    desk.wait_until_saved()
    assert [row["label"] for row in project.export("answers")] == ["5"]
    assert project.revisions(first) == ["5", "4", "5"]


def test_the_screen_works_ahead_while_the_network_stalls(site, windows):
    project = site.project(posts(8), size=8)
    desk = project.desk(windows)
    stalled = []
    desk.page.route(ANSWERS, lambda route: stalled.append(route), times=1)
    given = [desk.answer(key) for key in "1231"]
    assert desk.text not in given
    expect(desk.mark).to_have_text("Saving…")
    assert project.labels() == {}

    stalled[0].continue_()
    desk.wait_until_saved()
    assert list(project.labels()) == given


def test_a_label_is_renamed_while_an_answer_waits_offline(site, windows):
    project = site.project(posts(8), size=8)
    desk = project.desk(windows)
    desk.page.context.set_offline(True)
    first = desk.answer("1")
    expect(desk.mark).to_contain_text("not saved")

    editor = project.open(windows, "codebook")
    editor.get_by_role("link", name="pro", exact=True).click()
    editor.get_by_label("Name").fill("in favour")
    button(editor, "Save").click()
    expect(editor.get_by_role("link", name="in favour")).to_be_visible()

    with desk.page.expect_response("**/codebook"):
        desk.page.context.set_offline(False)
    desk.wait_until_saved()
    (row,) = project.export("answers")
    assert (row["text"], row["label"], row["codebook_version"]) == (first, "in favour", 1)
    desk.answer("2")
    expect(desk.option("in favour")).to_be_visible()
