"""What time has already done to an old sheet change, which undoing it must not do again."""

from enum import StrEnum
from itertools import takewhile
from typing import Any

from characters.actions.marks import ENCOUNTER_MARKS
from rolls.models import Entry, Roll
from skills.catalogues import catalogue_of
from skills.rules.catalogue import ATTRIBUTES


class Event(StrEnum):
    """Stored as "event" in the data of a table entry."""

    ENCOUNTER = "encounter"
    REST = "rest"


def _has_come_since(entry: Entry, event: Event) -> bool:
    later = Entry.objects.filter(
        campaign=entry.campaign_id, number__gt=entry.number, kind=Entry.Kind.TABLE
    )
    # Quotes in anything a person typed are escaped, so only the key itself can match.
    return later.filter(text__contains=f'"event":"{event}"').exists()


def _has_lapsed(entry: Entry, mark: dict[str, Any]) -> bool:
    if Roll.objects.filter(pk=mark["roll_id"]).exclude(void_reason="").exists():
        return True
    return mark["kind"] in ENCOUNTER_MARKS and _has_come_since(entry, Event.ENCOUNTER)


def changes_voided_with(roll: Roll) -> list[Entry]:
    """The sheet changes to reverse now that this roll is void, latest first.

    One roll of attributes covers another, so they come off from the top: a covered one stays
    until those above it are void too.
    """
    rolls, check = [roll], roll.description
    if check.sets_scores:
        alike = Roll.objects.filter(character=roll.character_id, stored_check__kind=check.kind)
        rolls = list(takewhile(lambda each: each.is_void, alike.order_by("-rolled_at")))
    changes = Entry.objects.filter(roll__in=rolls, kind=Entry.Kind.SHEET, undoes=None)
    return list(changes.order_by("-number"))


def left_to_undo(entry: Entry) -> dict[str, Any]:
    """The entry's data, less what a Rest has returned and any mark that would have ended.

    A void roll also leaves alone any score that has been typed over since.
    """
    data = entry.record["data"]
    fields = dict(data["fields"])
    for name in fields.keys() & ATTRIBUTES:
        if entry.roll and entry.roll.is_void and getattr(entry.character, name) != fields[name][1]:
            del fields[name]
    if _has_come_since(entry, Event.REST):
        fields.pop("points_spent", None)
        if entry.character and not entry.character.is_npc:
            for key, pool in catalogue_of(entry.character.campaign.ruleset).pools.items():
                if pool.refills and f"max-{key}" not in fields:
                    fields.pop(f"pool-{key}", None)
    rows = [
        [model, before, after]
        for model, before, after in data["rows"]
        if not (model == "mark" and before and _has_lapsed(entry, before))
    ]
    return {**data, "fields": fields, "rows": rows}
