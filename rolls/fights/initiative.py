"""Rolling for a place in the order. Every function here is called inside `writing`."""

from collections.abc import Sequence
from dataclasses import replace

from characters.campaigns.events import Event, announce
from characters.campaigns.models import Campaign, Seat
from characters.changes.edits import who
from characters.kit.known import named
from characters.models import Character
from characters.systems import sheet_type
from rolls.actions.rolling import make_roll
from rolls.attempts import Attempt
from rolls.fights.order import Fighter, Order, band_of, order_of
from rolls.fights.shared_cards import shared_card
from rolls.models import Combatant, Fight, Visibility
from rolls.play.secrecy import visibility_for
from skills.catalogues import catalogue_of
from skills.rules.builds import offered

_TITLE = "Initiative"


def _attempt(campaign: Campaign) -> Attempt:
    """The ruleset's roll of that name, to which gear may add, or else the system's own dice."""
    roll = named(offered(catalogue_of(campaign.ruleset).rolls), _TITLE)
    formula = "" if roll else f"{sheet_type(campaign).initiative} # {_TITLE}"
    return Attempt(skill=roll.key if roll else "", formula=formula, visibility=Visibility.EVERYONE)


def roll_initiative(
    seat: Seat, fight: Fight, characters: Sequence[Character], placed: Sequence[Fighter] = ()
) -> None:
    """They share the number of any who are `placed` already, or else roll on one card.

    Nobody whom the players know takes a hidden NPC's number, or their missing roll would tell.
    """
    shared = [(each.character, each.initiative) for each in placed]
    attempt, request = _attempt(seat.campaign), None
    for character in sorted(characters, key=lambda each: (each.is_hidden, each.is_npc)):
        band = band_of(character, fight.sharing)
        known = (each for each in shared if character.is_hidden or not each[0].is_hidden)
        number = next((n for other, n in known if band_of(other, fight.sharing) == band), None)
        if number is None:
            request = request or shared_card(seat, _TITLE)
            own = replace(attempt, visibility=visibility_for(character, attempt.visibility))
            result = make_roll(seat, character, own, request).result
            assert result is not None
            shared.append((character, number := result.total))
        Combatant.objects.update_or_create(
            character=character, defaults={"fight": fight, "initiative": number}
        )


def join(seat: Seat, order: Order, characters: Sequence[Character]) -> None:
    placed = order.present
    for is_hidden in (False, True):
        if joining := [each for each in characters if each.is_hidden == is_hidden]:
            facts = {"fight": order.fight.pk, "who": who(joining), "public": not is_hidden}
            announce(seat, Event.FIGHT_JOINED, **facts)
    roll_initiative(seat, order.fight, characters, placed)


def join_any_fight(seat: Seat, characters: Sequence[Character]) -> None:
    if order := order_of(seat.campaign):
        join(seat, order, characters)
