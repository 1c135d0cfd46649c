"""Every change to a sheet goes through `editing`, which saves it and tells the history."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from typing import Any, TypeVar

from django.utils.text import capfirst

from characters.campaigns.changes import Change, Line, announce
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from characters.models import Character, Item, Mark
from characters.sheets import AnySheet
from characters.systems import sheet_of
from characters.treatments import lifted_by_injury
from characters.visibility import keep_names_hidden, open_character
from skills.rules.builds import Build, Choice
from skills.rules.refusal import Refusal

Row = TypeVar("Row", Item, Mark)

MOST_ROWS = 500
_BLANK_CHOICE = asdict(Choice(kind=""))
_SECRET_FIELDS = {"gm_notes"}
# Each has its own words in the history, or none.
_UNLISTED_FIELDS = {"choices", "points_spent", "finished", "owner_id", "borrower_id"}


def stored(row: Character | Item | Mark) -> dict[str, Any]:
    fixed = ("campaign", "character", "created_at")
    fields = (field for field in row._meta.concrete_fields if field.name not in fixed)
    return {field.attname: getattr(row, field.attname) for field in fields}


def keep_build(character: Character, build: Build) -> None:
    character.level = build.level
    character.choices = [
        {name: value for name, value in asdict(choice).items() if value != _BLANK_CHOICE[name]}
        for choice in build.choices
    ]


def label_of(row: Character | Item, name: str) -> str:
    return str(capfirst(getattr(type(row), name).field.verbose_name))


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


@dataclass
class _Record:
    """What one audience is told: lines to read, and the stored values that an undo needs."""

    lines: list[Line] = field(default_factory=list)
    fields: dict[str, list[Any]] = field(default_factory=dict)
    rows: list[list[Any]] = field(default_factory=list)


class Edit:
    """Set the character's fields directly; add, change and remove its rows through this."""

    def __init__(self, character: Character, summary: str, about: dict[str, Any]) -> None:
        self.character = character
        self.summary = summary  # Stands between the seat's name and the character's.
        self.about = about
        self.sheet = sheet_of(character)  # As it was before the edit.
        self.is_injury = True  # Whether a loss from the last pool allows a new treatment.
        self._before = stored(character)
        self._points_before = self.sheet.points_left
        self._pools_before = self.sheet.pools
        self._open, self._secret = _Record(), _Record()
        self._lifted_elsewhere: list[Mark] = []

    def add(self, row: Row) -> Row:
        siblings = type(row).objects.filter(character=self.character)
        positions = list(siblings.values_list("position", flat=True))
        if isinstance(row, Item) and len(positions) >= MOST_ROWS:
            raise Refusal(f"A sheet holds at most {MOST_ROWS} lines. Remove one first.")
        row.character = self.character
        row.position = row.position or max(positions, default=0) + 1
        row.save(force_insert=True)
        self._note(row, None, stored(row), Line(row.title, "", row.reading))
        return row

    def remove(self, row: Item | Mark) -> None:
        self._note(row, stored(row), None, Line(row.title, row.reading, ""))
        row.delete()

    def change(self, item: Item, name: str, value: object) -> None:
        before, title = stored(item), item.title
        if before[name] == value:
            return
        setattr(item, name, value)
        item.save(update_fields=[name])
        label = title if name == "value" else f"{title}, {label_of(item, name).lower()}"
        line = Line(label, _in_words(before[name]), _in_words(value))
        self._note(item, before, stored(item), line)

    def mind_the_readers(self, seat: Seat, typed: object, before: object = "") -> None:
        """A player reads whatever the GM types on their sheet, and the table reads some of it."""
        if isinstance(typed, str) and not self.character.is_npc:
            keep_names_hidden(seat, typed, already_read=str(before))

    def _note(self, row: Item | Mark, before: object, after: object, line: Line) -> None:
        record = self._secret if isinstance(row, Mark) and row.held else self._open
        record.rows.append([row._meta.model_name, before, after])
        record.lines.append(line)

    def _keep_within_rules(self) -> AnySheet:
        character = self.character
        sheet = sheet_of(character)
        character.points_spent = max(0, min(character.points_spent, sheet.build.max_points))
        if self.is_injury and sheet.pools[-1].value < self._pools_before[-1].value:
            for mark in lifted_by_injury(character):
                if mark.character_id == character.pk:
                    self.remove(mark)
                else:
                    self._lifted_elsewhere.append(mark)
        return sheet

    def _save(self) -> None:
        sheet = self._keep_within_rules()
        now = stored(self.character)
        changed = [name for name in now if now[name] != self._before[name]]
        self.character.save(update_fields=changed)
        for old, new in zip(self._pools_before, sheet.pools, strict=False):
            for name, label, *numbers in (
                (f"pool-{new.key}", new.name, old.value, new.value),
                (f"max-{new.key}", f"Maximum {new.name}", old.maximum, new.maximum),
            ):
                if numbers[0] != numbers[1]:
                    self._open.fields[name] = numbers
                    self._open.lines.append(Line(label, *map(str, numbers)))
        for name in (name for name in changed if name != "pools"):
            record = self._secret if name in _SECRET_FIELDS else self._open
            record.fields[name] = values = [self._before[name], now[name]]
            if name not in _UNLISTED_FIELDS:
                record.lines.append(Line(label_of(self.character, name), *map(_in_words, values)))
        if "choices" in changed:
            before, after = self.sheet.build.summary(), sheet.build.summary()
            lines = (Line(key, before.get(key, ""), after.get(key, "")) for key in before | after)
            self._open.lines += [line for line in lines if line.before != line.after]
        if sheet.points_left != self._points_before:
            points = Line("Skill Points", str(self._points_before), str(sheet.points_left))
            self._open.lines.append(points)


@contextmanager
def changing(
    seat: Seat, character: Character, summary: str = "edited", **about: object
) -> Iterator[Edit]:
    """Change a character that was read inside `writing`, with no check of the seat's rights.

    `about` names the roll or the entry that the change follows from.
    """
    edit = Edit(character, summary, about)
    yield edit
    edit._save()
    draft = {} if character.finished else {"draft": True}
    for record, witness_id in ((edit._open, character.owner_id), (edit._secret, None)):
        if record.fields or record.rows:
            announce(
                Change(
                    seat=seat,
                    kind="sheet",
                    summary=edit.summary,
                    lines=record.lines,
                    character_id=character.pk,
                    witness_id=witness_id,
                    data={"fields": record.fields, "rows": record.rows, **draft, **edit.about},
                )
            )
    lift(seat, edit._lifted_elsewhere, **about)


def lift(seat: Seat, marks: Iterable[Mark], **about: object) -> None:
    """Take marks off whichever sheets they are on."""
    for mark in marks:
        character = seat.campaign.characters.get(pk=mark.character_id)
        with changing(seat, character, "changed", **about) as edit:
            edit.remove(mark)


@contextmanager
def editing(seat: Seat, character_id: str, summary: str = "edited") -> Iterator[Edit]:
    """Change a character that this seat may edit, as one write."""
    with writing(seat.campaign_id):
        character = open_character(seat, character_id)
        with changing(seat, character, summary) as edit:
            yield edit
