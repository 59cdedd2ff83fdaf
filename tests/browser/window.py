"""Browser windows that note every script error, and the two screens that are worked by keyboard."""

import time

from playwright.sync_api import expect

PATIENCE_MS = 20_000
DOUBLE_PRESS_SECONDS = 0.25
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
_WATCH_POLICY = """addEventListener("securitypolicyviolation", (event) =>
    reportError(new Error(`CSP: ${event.violatedDirective} ${event.blockedURI}`)))"""


class Windows:
    def __init__(self, browser):
        self.browser, self.contexts, self.faults = browser, [], []

    def open(self, address, person=None, **options):
        """A window of its own, signed in if `person` is a client that is."""
        context = self.browser.new_context(base_url=address, **options)
        self.contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(_WATCH_POLICY)
        context.on("weberror", lambda fault: self.faults.append(str(fault.error)))
        context.on("dialog", self._on_dialog)
        if person:
            cookies = person.cookies.items()
            context.add_cookies([{"name": name, "value": value, "url": address} for name, value in cookies])
        return context.new_page()

    def _on_dialog(self, dialog):
        if dialog.type == "alert":  # the product has none, so a text ran as a script
            self.faults.append(f"alert: {dialog.message}")
        dialog.accept()

    def close(self):
        for context in self.contexts:
            context.close()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def go_to(page, name):
    page.get_by_role("navigation", name="Project").get_by_role("link", name=name, exact=True).click()
    page.wait_for_load_state()


def press_and_load(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")


class Desk:
    """The labelling screen."""

    def __init__(self, page):
        self.page, self.last_key, self.last_at = page, None, 0
        self.item, self.mark = page.locator("#text"), page.locator("#saved")
        expect(self.item).to_be_visible()

    @property
    def text(self):
        expect(self.item).to_be_visible()
        return self.item.text_content()

    def press(self, *keys):
        for key in keys:
            if key == self.last_key:  # any sooner, it would rightly be taken for a double press
                time.sleep(max(self.last_at + DOUBLE_PRESS_SECONDS + 0.01 - time.monotonic(), 0))
            self.page.keyboard.press(key)
            self.last_key, self.last_at = key, time.monotonic()

    def answer(self, *keys):
        """Returns the text that the keys answered."""
        text = self.text
        self.press(*keys)
        expect(self.item.filter(visible=True)).not_to_have_text([text])
        return text

    def send_keys(self, *events):
        """For what Playwright's US keyboard cannot press. All carry one time, however slow the machine."""
        session, now = self.page.context.new_cdp_session(self.page), time.time()
        for event in events:
            for kind in ("keyDown", "keyUp"):
                session.send("Input.dispatchKeyEvent", {"type": kind, "timestamp": now, **event})

    def option(self, name):
        return self.page.locator(".options button:visible", has=self.page.get_by_text(name, exact=True))

    def wait_until_saved(self):
        expect(self.mark).to_have_text("✓ Saved")

    def wait_until_done(self):
        expect(self.page.locator("#idle-title")).to_have_text("All done for now")
