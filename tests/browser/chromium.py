"""Finds the browser. `make test` runs this first, to say plainly if there is none."""

import os
import shutil
import sys

CANDIDATES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
MISSING = (
    "The browser tests need Chromium or Chrome, and none was found. Install it (on Debian: apt install"
    " chromium), or set GOLDLOOP_CHROMIUM to its path."
)
# Without these, Chromium calls its maker's servers at every start.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def find_chromium():
    chosen = os.environ.get("GOLDLOOP_CHROMIUM")
    return next(filter(None, map(shutil.which, [chosen] if chosen else CANDIDATES)), None)


if __name__ == "__main__":
    sys.exit(None if find_chromium() else MISSING)
