"""A live page is a set of named fragments. Its first load and every push render them alike."""

import hashlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters import fragments
from characters.campaigns.models import Seat
from characters.visibility import open_character
from rolls.fragments import cards, prompts, screen


@dataclass
class Page:
    """The GM's screen, a character's sheet, or (with neither) a seat that has no character."""

    seat: Seat
    character_id: str | None = None
    is_screen: bool = False
    is_editor: bool = False
    is_elsewhere: bool = False  # The history, say, where only the GM's requests are live.

    @property
    def fragments(self) -> list[str]:
        if self.is_elsewhere:
            return ["prompts"]
        if self.is_screen:
            return ["feed", "prompts", "real-dice", "grid", "setup", "queue", "results"]
        sheet = ["sheet"] if self.character_id else []
        return ["feed", "prompts", "real-dice", "own", "party", *sheet]

    def audience(self, fragment: str) -> Hashable:
        """Pages with the same answer get the same content for this fragment."""
        if fragment == "sheet":
            return self.character_id, self.seat.is_gm, self.is_editor
        if fragment in ("feed", "prompts", "own"):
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


def _grid(page: Page) -> SafeString:
    skills = screen.pinned_skills(page.seat.campaign)
    return render_to_string("rolls/screen/_party.html", screen.grid(page.seat, skills))


def _results(page: Page) -> SafeString:
    context = {"slug": page.seat.campaign.slug, "requests": screen.results(page.seat)}
    return render_to_string("rolls/screen/_results.html", context)


def _real_dice(page: Page) -> SafeString:
    return render_to_string("rolls/_real_dice.html", {"campaign": page.seat.campaign})


_RENDER: dict[str, Callable[[Page], SafeString]] = {
    "feed": lambda page: cards.feed(page.seat, page.character_id),
    "prompts": lambda page: prompts.render(page.seat, is_elsewhere=page.is_elsewhere),
    "real-dice": _real_dice,
    "sheet": _sheet,
    "own": lambda page: fragments.own_characters(page.seat, page.character_id),
    "party": lambda page: fragments.party(page.seat),
    "grid": _grid,
    "setup": lambda page: render_to_string("rolls/screen/_setup.html", screen.setup(page.seat)),
    "queue": lambda page: render_to_string("rolls/screen/_queue.html", screen.queue(page.seat)),
    "results": _results,
}
