"""What the home page shows of each campaign: whom a person plays there, and what waits on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.urls import reverse

from characters.campaigns.claims import pending_claims
from characters.campaigns.models import Seat
from characters.levels import progress
from characters.models import Character
from characters.systems import sheet_of
from rolls.fragments.prompts import to_decide
from rolls.visibility import OpenRoll, Prompt
from rolls.visibility.fights import seen_order
from skills.rules.builds import counted


@dataclass(frozen=True, kw_only=True)
class Errand:
    """Something that waits on a seat, and the page where it is done."""

    id: str
    url: str
    verb: str
    about: Prompt | OpenRoll | None = None  # Worded as its prompt is, in place of `words`.
    words: str = ""
    holds_up_others: bool = False
    count: int = 1


@dataclass(frozen=True)
class Overview:
    seat: Seat
    characters: Sequence[Character] = ()
    errands: Sequence[Errand] = ()

    @property
    def waiting(self) -> int:
        return sum(errand.count for errand in self.errands)


def overview(seat: Seat) -> Overview:
    played = list(seat.campaign.characters.active().played_by(seat).prefetch_related("items"))
    errands = [*_as_gm(seat)] if seat.is_gm else []
    if played:
        errands += _turns(seat)
        errands += _rolls(seat)
        errands += (errand for character in played for errand in _choices(character))
    return Overview(seat, played, sorted(errands, key=lambda errand: not errand.holds_up_others))


def _as_gm(seat: Seat) -> Iterator[Errand]:
    campaign = seat.campaign
    if rolls := campaign.rolls.waiting().count():
        yield Errand(
            id=f"rulings-{campaign.slug}",
            url=reverse("screen", args=[campaign.slug]),
            verb="Rule",
            words=f"{counted(rolls, 'roll')} waiting for a ruling",
            holds_up_others=True,
            count=rolls,
        )
    for claim in pending_claims(campaign):
        yield Errand(
            id=f"claim-{claim.pk}",
            url=reverse("people", args=[campaign.slug]),
            verb="Answer",
            words=f"Someone asks for {claim.seat.name}’s seat back",
            holds_up_others=True,
        )


def _turns(seat: Seat) -> Iterator[Errand]:
    order = seen_order(seat)
    for each in order.mine_to_act if order else ():
        url, words = (
            reverse("sheet", args=[seat.campaign.slug, each.id]),
            f"It is {each.name}’s turn",
        )
        yield Errand(id=f"turn-{each.id}", url=url, verb="Act", words=words, holds_up_others=True)


def _rolls(seat: Seat) -> Iterator[Errand]:
    for each in to_decide(seat):
        if isinstance(each, Prompt):
            verb, holds_up = "Roll", True
        else:
            verb, holds_up = "Defend" if each.defends_against else "Decide", each.roll.aim.opposed
        url = reverse("sheet", args=[seat.campaign.slug, each.character_id])
        yield Errand(id=each.id, url=url, verb=verb, about=each, holds_up_others=holds_up)


def _choices(character: Character) -> Iterator[Errand]:
    pk, name, url = character.pk, character.name, character.get_absolute_url()
    if not character.finished:
        yield Errand(id=f"draft-{pk}", url=url, verb="Finish", words=f"{name} is not finished")
        return
    sheet = sheet_of(character)
    if (earned := progress(sheet)) and not earned.short:
        words = f"{name} has enough {earned.name} for level {character.level + 1}"
        yield Errand(id=f"level-{pk}", url=url, verb="Level up", words=words)
    if owed := sheet.build.owed():
        words = f"{name} is owed {', '.join(owed)}"
        editor = reverse("edit-sheet", args=[character.campaign.slug, pk])
        yield Errand(id=f"owed-{pk}", url=f"{editor}#owed", verb="Choose", words=words)
