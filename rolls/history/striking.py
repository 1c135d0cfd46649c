"""Strike entries out, and leave each sheet as if they had never happened."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import Min

from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.changes.edits import Change, Edit
from characters.changes.gifts import require_clean_return
from characters.changes.operations import read_operations
from characters.changes.replay import Past, replayed
from rolls.history import version_1
from rolls.models import Entry, Mention


def strike(seat: Seat, entries: Sequence[Entry], event: Event, **facts: Any) -> None:
    """Call inside `writing`. It is recorded even if no sheet changes, as later ones rest on it."""
    edit, numbers = Edit(seat), sorted(entry.number for entry in entries)
    sheets = [sheet for entry in entries for sheet in entry.record.sheets]
    characters = [sheet["character"] for sheet in sheets]
    if any("everyone" in entry.record.facts for entry in entries):
        # A sheet that it did not change then may have been corrected since, so that it would.
        since = Mention.objects.filter(character__campaign=seat.campaign, number__gte=numbers[0])
        characters += since.values_list("character", flat=True).distinct()
    for character in dict.fromkeys(characters):
        change = edit.of(character)
        change.after = replayed(change.before, _past(change, numbers[0]), numbers)
        own = [sheet for sheet in sheets if sheet["character"] == character]
        change.is_told, change.is_named = any(sheet["witness"] for sheet in own), bool(own)
    for gift in (entry.record for entry in entries if entry.event == Event.GAVE):
        require_clean_return(edit, gift.sheets)
    edit.save(event, struck=numbers, **facts)


def _past(change: Change, start: int) -> list[Past]:
    """Going back over a correction means going back as far as whatever it struck."""
    arrived = change.character.mentions.aggregate(first=Min("number"))["first"]
    past: list[Past] = []
    end = None
    while end is None or start < end:
        past[:0] = stretch = sorted(_stretch(change, max(start, arrived), end))
        start, end = min([start, *(n for entry in stretch for n in entry.struck)]), start
    return past


def _stretch(change: Change, start: int, end: int | None) -> Iterator[Past]:
    character = change.character
    entries = character.campaign.entries.beside_rolls().select_related("roll")
    within = {"number__gte": start} | ({"number__lt": end} if end else {})
    own = Mention.objects.filter(character=character, entry__kind=Entry.Kind.SHEET, **within)
    for entry in (
        *Entry.objects.filter(pk__in=own.values("entry")).select_related("roll"),
        *entries.filter(kind=Entry.Kind.TABLE, **within),
    ):
        record = entry.record
        sheet = next((each for each in record.sheets if each["character"] == character.pk), {})
        operations = read_operations(record.facts.get("everyone", sheet.get("operations", ())))
        changed = sheet.get("changed", {})
        if record.said:
            operations, changed = version_1.for_replay(
                operations, changed, entry.roll, change.before.pools
            )
        yield Past(entry.number, operations, changed, record.facts.get("struck", ()))
