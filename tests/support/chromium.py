"""Finds a Chromium for the browser tests. Run as a program, it installs one if none is found."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

SETTING = "ETUDE_CHROMIUM"
# The headless shell comes first because it opens a page much faster.
NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
ADVICE = (
    "The browser tests need Chromium. Install it (on Debian: apt install chromium), "
    f"or set {SETTING} to the path of Chromium or Chrome."
)


def find_chromium(playwright):
    """The path of the one named in the setting, else one on PATH, else Playwright's own."""
    if named := os.environ.get(SETTING):
        return shutil.which(named) or sys.exit(f"{SETTING} is {named}, which is not a program.")
    downloaded = playwright.chromium.executable_path
    found = next(filter(None, map(shutil.which, NAMES)), None)
    return found or (downloaded if Path(downloaded).exists() else None)


def installers():
    """Ways to install it, each a list of commands, in the order to try them."""
    with_apt = bool(shutil.which("apt-get")) and os.geteuid() == 0
    # Ubuntu's package is only a pointer to a snap.
    if with_apt and platform.freedesktop_os_release()["ID"] == "debian":
        yield [["apt-get", "update"], ["apt-get", "install", "--yes", "chromium"]]
    download = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
    yield [[*download, "--with-deps"] if with_apt else download]


def ensure_chromium(playwright):
    if found := find_chromium(playwright):
        return found
    for commands in installers():
        print("Installing Chromium:", " ".join(commands[-1]), flush=True)
        ran = all(subprocess.run(command, check=False).returncode == 0 for command in commands)
        if ran and (found := find_chromium(playwright)):
            return found
    sys.exit(ADVICE)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        print("Chromium:", ensure_chromium(playwright))
