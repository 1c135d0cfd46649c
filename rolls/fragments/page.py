"""A live page is a set of named fragments. Its first load and every push render them alike."""

import hashlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters import fragments
from characters.campaigns.models import Seat
from characters.visibility import open_character
from rolls.fragments import (
    clock,
    discord,
    feed,
    gm_rolls,
    grid,
    order,
    prompts,
    queue,
    results,
    roster,
    setup,
)


@dataclass
class Page:
    """The GM's screen, a character's sheet, or (with neither) a seat that has no character."""

    seat: Seat
    character_id: str | None = None
    is_screen: bool = False
    is_editor: bool = False  # Of the GM's screen, this is its set-up.
    is_elsewhere: bool = False  # The history, say, where only the GM's requests are live.

    @property
    def fragments(self) -> list[str]:
        if self.is_elsewhere:
            return ["prompts"]
        dock = ["feed", "prompts", "real-dice"]
        if self.is_screen:
            playing = ["clock", "roster", "grid", "gm-rolls", "results"]
            return [*dock, "queue", "discord", *(["setup"] if self.is_editor else playing)]
        return [*dock, "order", "own", "party", *(["sheet"] if self.character_id else [])]

    def audience(self, fragment: str) -> Hashable:
        """Pages with the same answer get the same content for this fragment."""
        if fragment == "sheet":
            return self.character_id, self.seat.is_gm, self.is_editor
        if fragment in ("feed", "prompts", "own", "order", "results"):
            return self.seat.pk, self.character_id, self.is_elsewhere
        return None

    def render(self, fragment: str) -> SafeString:
        return _RENDER[fragment](self)


def fingerprint(fragment: str, content: str) -> str:
    """How a page that has just loaded tells its socket what it need not be sent again."""
    return hashlib.blake2s(f"{fragment} {content}".encode(), digest_size=8).hexdigest()


def _sheet(page: Page) -> SafeString:
    character = open_character(page.seat, page.character_id or "")
    return fragments.sheet(page.seat, character, to_edit=page.is_editor)


def _real_dice(page: Page) -> SafeString:
    return render_to_string("rolls/_real_dice.html", {"campaign": page.seat.campaign})


_RENDER: dict[str, Callable[[Page], SafeString]] = {
    "feed": lambda page: feed.feed(page.seat, page.character_id),
    "prompts": lambda page: prompts.render(page.seat, is_elsewhere=page.is_elsewhere),
    "real-dice": _real_dice,
    "sheet": _sheet,
    "own": lambda page: fragments.own_characters(page.seat, page.character_id),
    "party": lambda page: fragments.party(page.seat),
    "order": lambda page: order.render(page.seat),
    "clock": lambda page: clock.render(page.seat),
    "roster": lambda page: roster.render(page.seat),
    "grid": lambda page: grid.render(page.seat),
    "gm-rolls": lambda page: gm_rolls.render(page.seat),
    "setup": lambda page: setup.render(page.seat),
    "queue": lambda page: queue.render(page.seat),
    "discord": lambda page: discord.render(page.seat),
    "results": lambda page: results.render(page.seat),
}
