"""The labelling page in Chromium: its weight, and the time from a key press to the next item on screen."""

import random
from dataclasses import dataclass

from playwright.sync_api import Browser

from benchmarks.labelling.products import Product

WARM_UP_PRESSES = 3
# Long enough for either page to fall idle, and past Goldloop's guard against a double press.
READING_MS = 500
CHOOSING_MS = 100
FRAME_MS = 1000 / 60
TIMEOUT_MS = 120_000

# A message posted from an animation frame is handled once that frame has been painted.
WATCH = """selector => {
  const text = () => document.querySelector(selector)?.textContent;
  const before = text();
  window.nextPaint = new Promise((resolve) => {
    let pressed;
    const notePress = (event) => (pressed = event.timeStamp);
    addEventListener("keydown", notePress, true);
    const observer = new MutationObserver(() => {
      if (!text() || text() === before) return;
      observer.disconnect();
      removeEventListener("keydown", notePress, true);
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now() - pressed);
      requestAnimationFrame(() => port2.postMessage(null));
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
  });
}"""
WAIT = """ms => Promise.race([
  nextPaint, new Promise((_, fail) => setTimeout(fail, ms, new Error("The next item did not appear.")))
])"""


@dataclass(frozen=True)
class Screen:
    page_bytes: int
    presses_ms: list[float]


def measure_screen(browser: Browser, product: Product, presses: int) -> Screen:
    cookies = product.annotators["session"][-1].cookies
    with browser.new_context() as context:
        context.add_cookies(
            [{"name": name, "value": value, "url": product.address} for name, value in cookies.items()]
        )
        context.set_default_timeout(TIMEOUT_MS)
        page = context.new_page()
        network = context.new_cdp_session(page)
        sizes: list[int] = []
        network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
        network.send("Network.enable")
        # Label Studio would fetch these tips from GitHub. Playwright's own routing would slow every request.
        network.send("Network.setBlockedURLs", {"urls": ["*/heidi-tips*"]})
        page.goto(product.address + product.page)
        page.wait_for_selector(product.text_selector)
        page.wait_for_load_state("networkidle")
        page_bytes = sum(sizes)

        def answer() -> float:
            *choosing, submit = product.keys
            # The jitter spreads presses evenly over the screen's refresh interval.
            page.wait_for_timeout(READING_MS + random.uniform(0, FRAME_MS))
            for key in choosing:
                page.keyboard.press(key)
                page.wait_for_timeout(CHOOSING_MS)
            page.evaluate(WATCH, product.text_selector)
            page.keyboard.press(submit)
            return float(page.evaluate(WAIT, TIMEOUT_MS))

        times = [answer() for _ in range(WARM_UP_PRESSES + presses)]
    return Screen(page_bytes, times[WARM_UP_PRESSES:])
