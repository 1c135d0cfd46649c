"""Adding several monsters of a kind."""

from copy import copy

from django.shortcuts import get_object_or_404

from characters.actions.creation import arrive
from characters.actions.numbering import names_for
from characters.campaigns.access import require_gm
from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from characters.changes.edits import Edit, who
from characters.fields import FormulaField, read
from characters.ids import random_id
from characters.systems import sheet_of
from rolls import dice
from rolls.fights.book_dice import health_dice
from rolls.fights.initiative import join_any_fight
from rolls.fights.stat_blocks import stat_block
from rolls.models import Monster
from skills.rules.catalogue import MOST_HEALTH
from skills.rules.names import name_key
from skills.rules.notation import parse, recall
from skills.rules.refusal import Refusal

MOST_AT_ONCE = 50
MOST_ON_STAGE = 100
MOST_REMEMBERED = 100


def add_monsters(seat: Seat, monster: Monster) -> None:
    """Each is numbered and rolls its own health. They join a fight that is in progress."""
    require_gm(seat)
    monster.campaign = campaign = seat.campaign
    with writing(seat.campaign_id):
        if (
            campaign.characters.in_the_scene().filter(owner=None).count() + monster.count
            > MOST_ON_STAGE
        ):
            raise Refusal(f"The stage holds {MOST_ON_STAGE} NPCs. Clear some away first.")
        model, items = stat_block(monster)
        sheet = sheet_of(model)
        names = sheet.vocabulary
        field = FormulaField(
            lambda text: parse(text, names, allow_flat=True).as_amount("Health").text
        )
        health = recall(read(field, "Health", health_dice(monster.health)), names)
        edit, added, arrived = Edit(seat), [], []
        for name in names_for(seat, monster.name, monster.count, shown=monster.shown):
            character = copy(model)
            character.pk, character.name, character.pools = random_id(), name, {}
            total = max(1, min(health.evaluate(dice.draw(health.sides)).total, MOST_HEALTH))
            for pool in sheet.pools:
                character.set_pool(pool.key, *[total if pool is sheet.pools[-1] else 0] * 2)
            arrived.append(arrive(edit, character, [copy(item) for item in items]))
            added.append(character)
        edit.save(Event.MONSTERS_ADDED, who=who(added), arrived=arrived)
        _remember(monster)
        join_any_fight(seat, added)


def add_again(seat: Seat, monster_id: str) -> None:
    require_gm(seat)
    with writing(seat.campaign_id):
        add_monsters(seat, get_object_or_404(seat.campaign.monsters, pk=monster_id))


def forget(seat: Seat, monster_id: str) -> None:
    require_gm(seat)
    with writing(seat.campaign_id):
        seat.campaign.monsters.filter(pk=monster_id).delete()


def _remember(monster: Monster) -> None:
    """In place of any of the same name."""
    others = list(monster.campaign.monsters.exclude(pk=monster.pk))
    kept = [each for each in others if name_key(each.name) != name_key(monster.name)]
    monster.save()
    stale = {*others} - {*kept[: MOST_REMEMBERED - 1]}
    Monster.objects.filter(pk__in=[each.pk for each in stale]).delete()
