"""The live pages: a sheet, and the GM's screen."""

from itertools import starmap

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters.campaigns.access import gm_only, seated
from characters.campaigns.models import Seat
from characters.ids import random_id
from characters.models import Character
from characters.visibility import open_character
from rolls.fragments import grid
from rolls.fragments.page import Page, fingerprint
from rolls.models import Visibility
from skills.catalogues import catalogue_of
from skills.systems import takes_difficulties, takes_points

_SHEET_TABS = ("skills", "fight", "dice", "gear", "story")
_TABLE_TABS = ("table", "dice")
# Each button of the dice tray: the sides of the die that it looks like, and what it rolls.
_DICE = (*((sides, f"d{sides}") for sides in (4, 6, 8, 10, 12, 20)), (10, "d%"), (6, "2d6"))


def _render(request: HttpRequest, page: Page, character: Character | None = None) -> HttpResponse:
    seat, tabs = page.seat, _SHEET_TABS if character else _TABLE_TABS
    tab = request.GET.get("tab", request.COOKIES.get("tab"))
    fragments = {fragment: page.render(fragment) for fragment in page.fragments}
    is_npc = character and character.is_npc
    context = {
        "seat": seat,
        "campaign": seat.campaign,
        "character": character,
        "is_screen": page.is_screen,
        "is_editor": page.is_editor,
        "tabs": tabs,
        "tab": tab if tab in tabs else tabs[0],
        "dice": _DICE,
        "fragments": {
            fragment.replace("-", "_"): content for fragment, content in fragments.items()
        },
        "fingerprints": ".".join(starmap(fingerprint, fragments.items())),
        "difficulties": catalogue_of(seat.campaign.ruleset).difficulties,
        "takes_difficulties": takes_difficulties(seat.campaign.ruleset.system),
        "takes_points": takes_points(seat.campaign.ruleset.system),
        "visibilities": Visibility.choices,
        # The browser keeps the choice in a cookie, so that no page comes with a more open one.
        "who_sees": Visibility.GM if is_npc else request.COOKIES.get("who-sees"),
        "request_key": random_id(),
    }
    name = ("setup" if page.is_editor else "screen") if page.is_screen else "sheet"
    return render(request, f"rolls/{name}.html", context)


def _last_opened(seat: Seat) -> str:
    return f"sheet-of-seat-{seat.pk}"


@seated
@require_safe
def table(request: HttpRequest, seat: Seat) -> HttpResponse:
    """A player's sheet, or the GM's screen. Someone who plays alone is both, and gets the sheet."""
    own = {c.pk: c for c in seat.campaign.characters.active().played_by(seat)}
    if seat.is_gm and not (own and seat.campaign.seats.count() == 1):
        return _render(request, Page(seat, is_screen=True))
    character = own.get(request.session.get(_last_opened(seat), ""), next(iter(own.values()), None))
    return _render(request, Page(seat, character.pk if character else None), character)


@seated
@require_safe
def sheet(
    request: HttpRequest, seat: Seat, character_id: str, *, is_editor: bool = False
) -> HttpResponse:
    character = open_character(seat, character_id)
    own = not character.is_npc and character.is_played_by(seat)
    if own and request.session.get(_last_opened(seat)) != character.pk:
        request.session[_last_opened(seat)] = character.pk
    return _render(request, Page(seat, character.pk, is_editor=is_editor), character)


@gm_only
@require_safe
def gm_screen(request: HttpRequest, seat: Seat, *, is_editor: bool = False) -> HttpResponse:
    return _render(request, Page(seat, is_screen=True, is_editor=is_editor))


@gm_only
@require_safe
def find_skills(request: HttpRequest, seat: Seat) -> HttpResponse:
    text = request.GET.get("find", "")[:80]
    context = grid.grid(seat, grid.matching_skills(seat.campaign, text))
    return render(request, "rolls/screen/_found.html", {**context, "text": text.strip()})
