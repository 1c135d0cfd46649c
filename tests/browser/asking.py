"""Asking for a roll that has no column on the GM's screen."""

from tests.browser.group import dialog, tap


def ask_for(gm, name):
    """Opens its dialog."""
    tap(gm, "More skills and rolls")
    tap(dialog(gm), f"Ask for {name}")
