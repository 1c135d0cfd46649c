"""A card in words, to be copied or posted. They are read off the card, so the two cannot differ."""

import re
from collections import defaultdict
from html import unescape
from typing import Any

from django.template.loader import render_to_string
from django.utils.html import strip_tags

from rolls.sessions.lines import Name, Words
from rolls.visibility.redacted import SeenRoll
from rolls.visibility.seen_cards import SeenCard

# The parts of rolls/_card.html and rolls/_tally.html. What people typed is escaped in those.
_PART = re.compile(
    r'<\w+ class="(name|what|sum|notes|thrown|result|verdict pending|effect|reason|foot|tally)">'
)
# In a formula's sum, each total and a rule such as "Natural 1" has a line of its own.
_NEXT_LINE = re.compile(r'</span>\s*<(?:span class="working"|b)>')
_DIE = re.compile(r'aria-label="([^"]+)"|<small>(…)')


def card_in_words(slug: str, card: SeenCard) -> list[Words]:
    """Its lines. In a group, each roll has just one."""
    lines: list[Words] = []
    if card.is_group or len(card.rolls) > 1:
        caption = _parts("rolls/_tally.html", card=card, request=card.request)
        tally = _text(caption["tally"]).strip("· ")
        lines.append([Name(_text(caption[""])), f" — {tally}" if tally else ""])
    for roll in card.rolls:
        lines += _roll(slug, card, roll)
    return lines


def card_as_text(slug: str, card: SeenCard) -> str:
    return "\n".join(
        "".join(word.text if isinstance(word, Name) else word for word in line)
        for line in card_in_words(slug, card)
    )


def _roll(slug: str, card: SeenCard, roll: SeenRoll) -> list[Words]:
    notes = [note for note in roll.notes if note not in card.notes]
    parts = _parts("rolls/_card.html", slug=slug, roll=roll, notes=notes)
    what, working = _text(parts["what"]), _text(parts["sum"])
    result = " · ".join(filter(None, (_text(parts["result"]), _text(parts["verdict pending"]))))
    is_in_the_caption = card.is_group and not card.is_volley and not roll.is_observer
    if is_in_the_caption and (card.subject or not roll.aim.name):
        what = ""
    head = (f" · {what}" if what else "") + (f" — {result}" if result else "")
    working = working or ", ".join(map("".join, _DIE.findall("".join(parts["thrown"]))))
    after = (_text([each]) for name in ("notes", "effect", "reason") for each in parts[name])
    rest = list(filter(None, (working, *after)))
    if card.is_group:
        return [[Name(roll.name), " · ".join([head, *rest])]]
    return [[Name(roll.name), head], *([line] for line in rest)]


def _parts(template: str, **context: Any) -> dict[str, list[str]]:
    """The HTML from each part's start to the next's. What comes before them all has no name."""
    pieces = ["", *_PART.split(render_to_string(template, context))]
    parts = defaultdict(list)
    for name, html in zip(pieces[::2], pieces[1::2], strict=True):
        parts[name].append(html)
    return parts


def _text(pieces: list[str]) -> str:
    text = " ".join(unescape(strip_tags(_NEXT_LINE.sub("\0", "".join(pieces)))).split())
    return re.sub(r" ?\0 ?", "; ", text)
