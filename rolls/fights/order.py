"""Who is in the fight, in the order that they act."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from characters.campaigns.models import Campaign
from characters.models import Character
from characters.systems import sheet_of
from rolls.models import Fight
from skills.rules.refusal import Refusal


class Place(NamedTuple):
    """Those with the same place take their turn together. The party wins a tie.

    A turn is kept as a place, so it outlasts anyone who falls, leaves or is given another number.
    """

    lateness: int  # The initiative, negated.
    is_npc: bool
    band: str


def band_of(character: Character, sharing: str) -> tuple[bool, str]:
    """Those with the same answer share a roll for initiative."""
    if sharing == Fight.Sharing.SIDES:
        return character.is_npc, ""
    if sharing == Fight.Sharing.KINDS:
        return character.is_npc, character.kind
    number = character.name.removeprefix(character.kind)
    return character.is_npc, f"{character.kind}{number:>6}"


class Fighter(NamedTuple):
    character: Character
    initiative: int
    place: Place
    is_down: bool

    @property
    def is_present(self) -> bool:
        character = self.character
        return not character.retired and (character.on_stage or not character.is_npc)


@dataclass(frozen=True)
class Order:
    fight: Fight

    @cached_property
    def everyone(self) -> list[Fighter]:
        """With those who have since left the stage."""
        fighters = []
        for each in self.fight.combatants.select_related("character"):
            character = each.character
            character.campaign = self.fight.campaign
            place = Place(-each.initiative, *band_of(character, self.fight.sharing))
            fighters.append(Fighter(character, each.initiative, place, sheet_of(character).is_down))
        return sorted(fighters, key=lambda each: (each.place, each.character.created_at))

    @property
    def present(self) -> list[Fighter]:
        return [fighter for fighter in self.everyone if fighter.is_present]

    def places(self, *, with_hidden: bool = True) -> list[Place]:
        """Each at which someone can still act."""
        able = (each for each in self.present if with_hidden or not each.character.is_hidden)
        return list(dict.fromkeys(each.place for each in able if not each.is_down))

    @property
    def turn(self) -> Place:
        return Place(*self.fight.turn)

    @property
    def known_turn(self) -> Place | None:
        """As players see it. An NPC who is shown in the middle of its turn is seen to have it."""
        if self.turn in self.places(with_hidden=False):
            return self.turn
        return Place(*self.fight.known_turn) if self.fight.known_turn else None

    @property
    def moment(self) -> str:
        """How a page says which turn it means to end."""
        return " ".join(map(str, (self.fight.round, *self.fight.turn)))


def order_of(campaign: Campaign) -> Order | None:
    fight = Fight.objects.filter(campaign=campaign).first()
    if fight is None:
        return None
    fight.campaign = campaign
    return Order(fight)


def require_order(campaign: Campaign) -> Order:
    if order := order_of(campaign):
        return order
    raise Refusal("The fight is over.")
