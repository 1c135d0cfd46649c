"""The party's health and levels over a play session, as the whole table watched them change.

The entries behind this are not every player's to read, so it gives no causes. It has nothing of
an NPC, or of a character while they were a draft or retired.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from characters.campaigns.events import Event
from characters.campaigns.models import Campaign
from characters.models import Character
from characters.systems import sheet_of
from rolls.models import Entry
from skills.catalogues import catalogue_of
from skills.rules.builds import offered

Figures = dict[str, int]  # By the names of their cells.


class Standing(NamedTuple):
    """How a character stood after one entry. The first has the number 0, unless they came late."""

    number: int
    at: datetime
    health: int
    most: int
    level: int
    is_down: bool


@dataclass(frozen=True)
class Member:
    name: str
    colour: str
    owner_id: int | None
    standings: list[Standing]


class _Step(NamedTuple):
    number: int
    at: datetime
    changed: dict[str, list[int]]
    is_undone: bool
    struck: list[int]


def _figures(character: Character) -> Figures:
    figures = {name: getattr(character, name) for name in ("level", "finished", "retired")}
    for pool in sheet_of(character).pools:
        figures |= {f"pool-{pool.key}": pool.value, f"max-{pool.key}": pool.maximum}
    return figures


def party_now(campaign: Campaign) -> dict[str, Figures]:
    return {character.pk: _figures(character) for character in campaign.characters.of_players()}


def party_through(
    campaign: Campaign,
    entries: Iterable[tuple[Entry, bool]],
    noted: list[Mapping[str, Figures]],
    began: datetime,
) -> dict[str, Member]:
    """Each entry comes with whether it was undone. `noted` is what `party_now` gave at the
    time, the nearest first. It supplies the figures that none of these entries changed.
    """
    characters = campaign.characters.of_players().order_by("created_at")
    now = {character: _figures(character) for character in characters}
    cells = {cell for figures in now.values() for cell in figures}
    steps: dict[str, list[_Step]] = defaultdict(list)
    for entry, is_undone in entries:
        struck = entry.record.facts.get("struck", [])
        for sheet in entry.record.sheets:
            changed = {cell: pair for cell, pair in sheet["changed"].items() if cell in cells}
            if changed or struck or entry.event == Event.IMPORTED:
                step = _Step(entry.number, entry.at, changed, is_undone and not struck, struck)
                steps[sheet["character"]].append(step)

    pools, party = [pool.key for pool in offered(catalogue_of(campaign.ruleset).pools)], {}
    for character, figures in now.items():
        pk = character.pk
        if noted and pk not in noted[0] and pk not in steps:
            continue  # They were made in a later session.
        start = figures | next((each[pk] for each in noted if pk in each), {})
        for step in reversed(steps[pk]):
            start |= {cell: before for cell, (before, _) in step.changed.items()}
        if standings := _standings(start, [_Step(0, began, {}, False, []), *steps[pk]], pools):
            party[pk] = Member(character.name, character.colour, character.owner_id, standings)
    return party


def _standings(start: Figures, steps: list[_Step], pools: list[str]) -> list[Standing]:
    """Until a slip is undone the sheet is wrong, so what follows it counts by its difference."""
    on_the_sheet, true = dict(start), dict(start)
    slips: set[int] = set()
    standings: list[Standing] = []
    for step in steps:
        on_the_sheet |= {cell: after for cell, (_, after) in step.changed.items()}
        if step.is_undone:
            slips.add(step.number)
            continue
        slips.difference_update(step.struck)
        if not slips:
            true = dict(on_the_sheet)
        elif not step.struck:
            true |= {cell: true[cell] + new - old for cell, (old, new) in step.changed.items()}
        left = [max(0, min(true[f"pool-{key}"], true[f"max-{key}"])) for key in pools]
        most = sum(true[f"max-{key}"] for key in pools)
        standing = Standing(step.number, step.at, sum(left), most, true["level"], not left[-1])
        is_news = not standings or standings[-1][2:] != standing[2:]
        if is_news and true["finished"] > 0 and true["retired"] <= 0:
            standings.append(standing)
    return standings
