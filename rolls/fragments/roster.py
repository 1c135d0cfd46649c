"""Everyone on stage, as rows of the GM's screen. In a fight, they are in its order."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.campaigns.models import Campaign, Seat
from characters.models import Character
from characters.on_stage import on_stage
from characters.sheets import AnySheet, Gauge, PoolRow
from config.names import listed
from rolls.fights.attacks import weapons_of
from rolls.fights.order import order_of
from rolls.models import Tactic
from skills.catalogues import catalogue_of
from skills.rules.builds import offered
from skills.rules.refusal import Refusal


class Target(NamedTuple):
    id: str
    name: str


@dataclass(frozen=True, kw_only=True)
class Row:
    """It holds all that its template reads, so an unchanged row is not drawn again."""

    id: str
    name: str
    kind: str
    colour: str
    is_npc: bool
    is_hidden: bool
    is_down: bool
    pools: tuple[PoolRow, ...]
    stats: tuple[tuple[str, int | None], ...]
    gauges: tuple[Gauge, ...]
    initiative: int | None
    has_turn: bool
    weapons: tuple[tuple[str, str], ...]  # Each name, with its figures.
    weapon: str  # What one tap attacks with. Empty for all of them.
    target: Target | None

    @property
    def health(self) -> Gauge:
        values, maximums = zip(*((pool.value, pool.maximum) for pool in self.pools), strict=True)
        return Gauge("Health", sum(values), sum(maximums))

    @property
    def can_attack(self) -> bool:
        return bool(self.weapons and self.target) and not self.is_down


class Roster:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.order = campaign, order_of(campaign)
        self.sheets = {s.character.pk: s for s in on_stage(campaign, with_hidden=True)}
        present = self.order.present if self.order else []
        self._fighters = {each.character.pk: each for each in present}

    @cached_property
    def rows(self) -> list[Row]:
        """Until an NPC has a target of its own, they are spread over the party."""
        standing = {pk: s.character for pk, s in self.sheets.items() if not s.is_down}
        party = [each for each in standing.values() if not each.is_npc]
        spread = cycle([each for each in party if each.pk in self._fighters] or party)
        npcs = [pk for pk, sheet in self.sheets.items() if sheet.character.is_npc]
        tactics, rows = Tactic.objects.in_bulk(npcs), {}
        for pk, sheet in self.sheets.items():
            tactic = tactics.get(pk)
            target = next(spread, None) if sheet.character.is_npc else None
            target = standing.get(tactic.target_id, target) if tactic else target
            rows[pk] = self._row(sheet, tactic, target)
        in_order = dict.fromkeys([*self._fighters, *rows])
        return [rows[pk] for pk in in_order if pk in rows]

    def _row(self, sheet: AnySheet, tactic: Tactic | None, target: Character | None) -> Row:
        character, fighter = sheet.character, self._fighters.get(sheet.character.pk)
        weapons = {w.item.name: w.figure for w in weapons_of(sheet)} if character.is_npc else {}
        is_kept = tactic and (tactic.weapon in weapons or not tactic.weapon)
        return Row(
            id=character.pk,
            name=character.name,
            kind=character.kind,
            colour=character.colour,
            is_npc=character.is_npc,
            is_hidden=character.is_hidden,
            is_down=sheet.is_down,
            pools=tuple(pool for pool in sheet.pools if pool.maximum),
            stats=tuple((row.name, sheet.known_stat(row.key)) for row in sheet.pinned_stats),
            gauges=tuple(sheet.gauges),
            initiative=fighter.initiative if fighter else None,
            has_turn=bool(self.order and fighter and fighter.place == self.order.turn),
            weapons=tuple(weapons.items()),
            weapon=tactic.weapon if tactic and is_kept else next(iter(weapons), ""),
            target=Target(target.pk, target.name) if target else None,
        )

    def row_of(self, character: Character) -> Row:
        for row in self.rows:
            if row.id == character.pk:
                return row
        raise Refusal(f"{character.name} is no longer on stage.")

    def targets_of(self, attacker: Row) -> list[Target]:
        """The party, and then NPCs of other kinds."""
        others = [row for row in self.rows if not (row.is_npc and row.kind == attacker.kind)]
        others.sort(key=lambda row: row.is_npc)
        return [Target(row.id, row.name) for row in others if not (row.is_npc and row.is_down)]

    @property
    def stats(self) -> list[str]:
        return [s.name for s in offered(catalogue_of(self.campaign.ruleset).stats) if s.pinned]

    @property
    def kinds(self) -> list[Sequence[Row]]:
        """Each of the party alone, and NPCs with their kin."""
        kinds: dict[str, list[Row]] = {}
        for row in self.rows:
            kinds.setdefault(f"npc {row.kind}" if row.is_npc else row.id, []).append(row)
        return list(kinds.values())

    @property
    def packs(self) -> list[Row]:
        """One of each kind that has several who can attack."""
        able = ([row for row in kin if row.can_attack] for kin in self.kinds)
        return [kin[0] for kin in able if len(kin) > 1]

    @property
    def acting(self) -> str:
        return listed([row.name for row in self.rows if row.has_turn and not row.is_down])


def render(seat: Seat) -> SafeString:
    context = {"slug": seat.campaign.slug, "roster": Roster(seat.campaign)}
    return render_to_string("rolls/screen/_roster.html", context)
