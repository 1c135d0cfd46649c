"""NPCs' attacks, as the GM makes them from the screen."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from characters.campaigns.access import require_gm
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from characters.sheets import AnySheet
from characters.systems import sheet_of
from characters.usables import Usable, usables
from rolls.actions.rolling import use
from rolls.attempts import Attempt
from rolls.fights.shared_cards import shared_card
from rolls.models import Roll, Tactic
from rolls.play.secrecy import visibility_for
from rolls.play.throwing import new_roll
from skills.rules.refusal import Refusal

MOST_ATTACKS_AT_ONCE = 100


class Attack(NamedTuple):
    attacker: str
    weapon: str  # A name, so that two claws attack together. Empty for all that it has.
    target: str


def weapons_of(sheet: AnySheet, name: str = "") -> list[Usable]:
    return [each for each in usables(sheet) if each.item.hit and name in ("", each.item.name)]


def attack(seat: Seat, attacks: Sequence[Attack], attempt: Attempt) -> Roll:
    """Several share a card. One who has fallen since the page was drawn does not attack.

    Returns the last roll.
    """
    require_gm(seat)
    with writing(seat.campaign_id):
        npcs = seat.campaign.characters.in_the_scene().filter(owner=None)
        found = npcs.prefetch_related("items").in_bulk([each.attacker for each in attacks])
        sheets = {pk: sheet for pk, npc in found.items() if not (sheet := sheet_of(npc)).is_down}
        able = [each for each in attacks if each.attacker in sheets]
        blows = [(each, w) for each in able for w in weapons_of(sheets[each.attacker], each.weapon)]
        if not blows:
            raise Refusal("Nobody is left to make that attack.")
        if len(blows) > MOST_ATTACKS_AT_ONCE:
            raise Refusal(f"That is over {MOST_ATTACKS_AT_ONCE} attacks. Roll them in parts.")
        if attempt.faces and len(blows) > 1:
            raise Refusal("Real dice are typed for one attack at a time. Clear the faces.")
        request = shared_card(seat, "Attacks") if len(blows) > 1 else None
        for each, weapon in blows:
            npc = weapon.sheet.character
            made = new_roll(seat, npc, visibility_for(npc, attempt.visibility), request)
            roll = use(seat, made, weapon, replace(attempt, target=each.target))
        tactics = {
            attacker: Tactic(character_id=attacker, weapon=weapon, target_id=target)
            for (attacker, weapon, target), _ in blows
        }
        Tactic.objects.filter(pk__in=tactics).delete()
        Tactic.objects.bulk_create(tactics.values())
    return roll
