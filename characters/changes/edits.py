"""Every change to a sheet goes through an `Edit`, which saves it and tells the history."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q

from characters.campaigns.events import Event, announce
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from characters.changes.cells import NOTES, Cells, is_secret
from characters.changes.notes import splice
from characters.changes.operations import LeaveMark, Lift, Operation, write_operations
from characters.models import Character, Mark
from characters.sheets import AnySheet
from characters.systems import sheet_of
from characters.visibility import open_character


@dataclass
class Change:
    """What one act does to one sheet."""

    character: Character
    before: Cells
    after: Cells
    operations: list[Operation] = field(default_factory=list)
    is_told: bool = False  # Its player reads of it even if no cell that they know has changed.
    is_named: bool = False  # The entry is about it even if nothing is done to it.

    def save(self) -> dict[str, Any]:
        """Returns what the history keeps."""
        changed = self.before.differences(self.after)
        self.after.save(self.character, changed)
        for cell in changed.keys() & NOTES:
            changed[cell] = list(splice(*changed[cell]))
        if changed:
            self.is_told |= not all(is_secret(cell, *values) for cell, values in changed.items())
        else:
            self.is_told |= not all(isinstance(each, LeaveMark | Lift) for each in self.operations)
        return {
            "character": self.character.pk,
            "witness": self.character.owner_id if self.is_told else None,
            "operations": write_operations(self.operations),
            "changed": changed,
        }


class Edit:
    """One act, on any number of sheets. Use it inside `writing`. It checks nobody's rights."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self._changes: dict[str, Change] = {}
        self._to_everyone: list[Operation] = []

    def of(self, character: Character | str) -> Change:
        pk = character if isinstance(character, str) else character.pk
        if pk not in self._changes:
            if isinstance(character, str):
                character = self.seat.campaign.characters.get(pk=pk)
            cells = Cells(sheet_of(character))
            self._changes[pk] = Change(character, cells, cells.copy())
        return self._changes[pk]

    def do(self, character: Character | str, *operations: Operation) -> Change:
        change = self.of(character)
        for given in operations:
            operation = given.placed_in(change.after) if isinstance(given, LeaveMark) else given
            operation.apply(change.after)
            change.operations.append(operation)
        if change.after.is_injured:
            change.after.is_injured = False
            for like in change.after.freed_by_injury:
                self._lift_elsewhere(change.character, like)
        return change

    def _lift_elsewhere(self, patient: Character, like: dict[str, Any]) -> None:
        marks = Mark.objects.filter(character__campaign=self.seat.campaign_id, **like)
        for healer in marks.exclude(character=patient).values_list("character", flat=True):
            self.do(healer, Lift(like))

    def do_to_everyone(self, operations: Iterable[Operation], *, may_change: Q) -> None:
        """`may_change` only saves reading the sheets that these would leave as they are."""
        self._to_everyone += operations
        characters = self.seat.campaign.characters.filter(may_change).distinct()
        for character in characters.prefetch_related("items", "marks"):
            change = self.of(character)
            for operation in self._to_everyone:
                operation.apply(change.after)

    def save(self, event: Event, **facts: Any) -> None:
        sheets, is_shown = [], False
        for change in self._changes.values():
            sheet = change.save()
            is_shown |= bool(sheet["changed"]) or change.is_told
            if sheet["changed"] or change.operations or change.is_named:
                sheets.append(sheet)
        if self._to_everyone:
            facts["everyone"] = write_operations(self._to_everyone)
        elif not (is_shown or "struck" in facts):
            event = Event.UNCHANGED
        if sheets or event != Event.UNCHANGED:
            announce(self.seat, event, sheets=sheets, **facts)


def who(characters: Iterable[Character]) -> list[list[str]]:
    """The fact by which an entry lists characters."""
    return [[character.pk, character.name] for character in characters]


def edit_sheet(
    seat: Seat,
    sheet: AnySheet,
    /,
    *operations: Operation,
    event: Event = Event.EDITED,
    **facts: Any,
) -> Character:
    edit = Edit(seat)
    edit.do(sheet.character, *operations)
    edit.save(event, **facts)
    return sheet.character


@contextmanager
def editing(seat: Seat, character_id: str) -> Iterator[AnySheet]:
    """Hold the lock, with the sheet of a character that this seat may edit."""
    with writing(seat.campaign_id):
        yield sheet_of(open_character(seat, character_id))
