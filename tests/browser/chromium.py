"""Find a Chromium for the browser tests. Run as a module, install one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Playwright, sync_playwright

MISSING = "The browser tests need Chromium. Install it, or set CHROMIUM to its path."


def find(playwright: Playwright) -> str | None:
    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    paths = [*map(shutil.which, names), playwright.chromium.executable_path]
    return next((path for path in paths if path and Path(path).is_file()), None)


def installers() -> list[list[str]]:
    download = [sys.executable, "-m", "playwright", "install", "chromium"]
    if not shutil.which("apt-get"):
        return [download]
    apt = ["sh", "-c", "apt-get update -qq && apt-get install -y -qq chromium"]
    # The package brings the libraries that Chromium needs, but only root gets it unasked.
    return [apt, download] if os.geteuid() == 0 else [download, ["sudo", *apt]]


def install() -> None:
    with sync_playwright() as playwright:
        for command in installers():
            if not find(playwright) and shutil.which(command[0]):
                print("Installing Chromium:", *command, flush=True)
                subprocess.run(command, check=False)
        if not find(playwright):
            sys.exit(MISSING)


if __name__ == "__main__":
    install()
