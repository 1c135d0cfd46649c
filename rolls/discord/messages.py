"""The body of a message, within Discord's limits."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from django.conf import settings

Body = dict[str, Any]

LONGEST_TEXT = 4096  # Of an embed's description.
LONGEST_NAME = 80
_ROOM_FOR_AN_ENDING = 100
OWN_NAME = "Boxcars"

# The dark shades of static/css/base.css, which show on Discord's light theme too.
SHADES = {
    "": 0xB3A896,
    "teal": 0x6CC3C9,
    "ochre": 0xE0B058,
    "violet": 0xC0A2E8,
    "moss": 0x9CC77E,
    "blue": 0x8DB4F2,
    "rose": 0xF096C2,
    "rust": 0xF2A070,
    "slate": 0xA9BCCF,
}
_LOOKALIKES = str.maketrans("@#:`", "＠＃꞉ˋ")
_FORBIDDEN = re.compile(r"dis(?=cord)|cly(?=de)|^(?:everyone|here)$", re.IGNORECASE)


def message(lines: Sequence[str], at: datetime, name: str = OWN_NAME, colour: str = "") -> Body:
    """`lines` are Markdown. Those that do not fit are left out, and the message says so."""
    text, *others = pages(lines)
    if others:
        text += "\n… and more than one message holds. The rest is in Boxcars."
    embed = {"description": text, "color": SHADES[colour], "timestamp": at.isoformat()}
    return {"username": username(name), "embeds": [embed]}


def pages(lines: Sequence[str]) -> Iterator[str]:
    """The lines in as few texts as will hold them, each with a little room to spare."""
    room, page = LONGEST_TEXT - _ROOM_FOR_AN_ENDING, ""
    for line in lines:
        if _length(line) > room:
            # A backslash left at the end would be half of an escape.
            line = _cut(line, room - 1).rstrip("\\") + "…"
        if _length(f"{page}\n{line}") > room and page:
            yield page.rstrip()
            page = ""
        page = f"{page}\n{line}" if page else line
    yield page.rstrip()


def username(name: str) -> str:
    """As near to the name as Discord allows."""
    allowed = _FORBIDDEN.sub(r"\g<0>·", name.translate(_LOOKALIKES))
    return _cut(allowed, LONGEST_NAME).strip() or OWN_NAME


def link(words: str, path: str) -> str:
    return f"[{words}]({settings.SITE_URL}{path})"


def ever_plainer(body: Body, *, is_edit: bool) -> list[Body]:
    """What to try in turn, so that one message which Discord rejects cannot hold up the rest.

    Discord has rules for names that it does not publish, and a server may filter words.
    """
    notice = {"description": "Discord would not take this message. It can be read in Boxcars."}
    if is_edit:
        # Its first line has the verdict or the void, and seldom the words that someone typed.
        [embed] = body["embeds"]
        first = embed["description"].partition("\n")[0]
        short = embed | {"description": f"{first}\nDiscord would not take the rest."}
        return [body, {"embeds": [short]}, {"embeds": [notice]}]
    return [body, body | {"username": OWN_NAME}, {"username": OWN_NAME, "embeds": [notice]}]


def _length(text: str) -> int:
    """An emoji counts twice, so the limit holds whichever way Discord counts."""
    return len(text.encode("utf-16-le")) // 2


def _cut(text: str, length: int) -> str:
    return text.encode("utf-16-le")[: 2 * length].decode("utf-16-le", errors="ignore")
