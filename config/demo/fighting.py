"""Monsters, and a fight with them."""

from dataclasses import dataclass
from itertools import cycle

from django.db import transaction

from characters.models import Character
from characters.systems import sheet_of
from config.demo.table import Beat, Table
from rolls.actions.applying import apply_roll
from rolls.attempts import Attempt
from rolls.fights.actions import end_fight, next_turn, start_fight
from rolls.fights.attacks import Attack, attack, weapons_of
from rolls.fights.monsters import add_monsters
from rolls.fights.order import Order, require_order
from rolls.models import Fight, Monster, Roll, Visibility
from skills.rules.refusal import Refusal

MOST_ROUNDS = 6
MOST_TAKES = 100


@dataclass
class Monsters(Beat):
    name: str
    count: int
    health: str
    attacks: str
    others: str
    shown: bool = False
    minutes = 1

    def play(self, table: Table) -> None:
        add_monsters(table.gm, Monster(**vars(self)))


@dataclass
class Battle(Beat):
    """The dice are fair, so it is fought again until it ends as the rest of the story needs."""

    foes: str
    at: tuple[str, ...]  # Whom the foes attack, taking one each.
    falls: str = ""  # The only one of the party who does.
    minutes = 18

    def play(self, table: Table) -> None:
        began = table.watch.at
        for _ in range(MOST_TAKES):
            table.watch.at = began
            with transaction.atomic():
                fighters = [each.pk for each in (*table.party, *table.named(self.foes))]
                start_fight(table.gm, fighters, Fight.Sharing.KINDS)
                if self._goes_to_plan(table):
                    return
                transaction.set_rollback(True)
        raise Refusal(f"Under these rules, the party cannot win its fight with the {self.foes}.")

    def _goes_to_plan(self, table: Table) -> bool:
        while (order := require_order(table.gm.campaign)).fight.round <= MOST_ROUNDS:
            table.watch.pause()
            foes, fallen = _npcs(order, down=False), _fallen(order)
            if not foes:
                end_fight(table.gm, order.fight.pk, [npc.pk for npc in _npcs(order, down=True)])
                return order.fight.round > 1 and bool(fallen) == bool(self.falls)
            if any(not self.falls or self.falls not in each.name for each in fallen):
                return False
            for blow in self._blows(table, order):
                if blow.waits_to_be_applied:
                    if (verdict := self._stops_at(blow, order)) is not None:
                        return verdict
                    apply_roll(table.gm, blow.pk)
            after = require_order(table.gm.campaign)
            if _npcs(after, down=False):
                next_turn(table.gm, after.moment)
        return False

    def _stops_at(self, hit: Roll, order: Order) -> bool | None:
        """None to fight on, or else whether this is the place to stop."""
        return None

    def _blows(self, table: Table, order: Order) -> list[Roll]:
        turn = [each for each in order.present if each.place == order.turn and not each.is_down]
        weapon = weapons_of(sheet_of(turn[0].character))[0]
        if not order.turn.is_npc:
            return [table.use(weapon, _npcs(order, down=False)[-1])]
        standing = [each for each in table.party if each not in _fallen(order)]
        marked = [each for word in self.at for each in standing if word in each.name]
        pairs = zip(turn, cycle(marked or standing))
        attacks = [Attack(foe.character.pk, weapon.item.name, victim.pk) for foe, victim in pairs]
        last = attack(table.gm, attacks, Attempt(visibility=Visibility.EVERYONE))
        return list(Roll.objects.filter(request=last.request_id)) if last.request_id else [last]


class Cliffhanger(Battle):
    """Left after its first round, with one foe fallen and a hit on another still to be applied."""

    minutes = 8

    def _stops_at(self, hit: Roll, order: Order) -> bool | None:
        fallen, is_first_round = len(_npcs(order, down=True)), order.fight.round == 1
        if hit.npc or not fallen or (is_first_round and len(_npcs(order, down=False)) > 1):
            return None
        return fallen == 1 and not is_first_round and bool(hit.amount)


def _npcs(order: Order, *, down: bool) -> list[Character]:
    return [each.character for each in order.present if each.place.is_npc and each.is_down == down]


def _fallen(order: Order) -> list[Character]:
    return [each.character for each in order.present if each.is_down and not each.place.is_npc]
