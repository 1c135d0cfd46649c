"""What may be typed into each field of a sheet, and by whom."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from characters.changes.cells import NOTES
from characters.changes.operations import Count, Operation, Put, Rewrite
from characters.models import LARGEST_NUMBER, NAME_LENGTH, NOTE_LENGTH, Colour
from characters.numbers import read_amount, read_number, write_total
from characters.sheets import AnySheet
from config.forms import LineField
from skills.rules.catalogue import ATTRIBUTES, HIGHEST_LEVEL, MOST_HEALTH
from skills.rules.notation import MOST_CHARACTERS
from skills.rules.refusal import Refusal

LARGEST_MODIFIER = 20
LARGEST_NPC_NUMBER = 99
GM_FIELDS = {"gm_notes", "granted_points", "shown", "on_stage"}


class Conflict(Refusal):
    """A field was changed by someone else while it was being typed in."""

    def __init__(self, label: str, theirs: str) -> None:
        super().__init__(f"{label} was changed elsewhere. Yours is still in the box; theirs is:")
        self.theirs = theirs


class NoteField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class NumberField(forms.IntegerField):
    """A whole number, however its thousands are grouped."""

    def parse(self, text: str) -> int:
        return read_number(text)

    def to_python(self, value: Any) -> int | None:
        if isinstance(value, str):
            try:
                value = self.parse(value) if value.strip() else None
            except Refusal as refusal:
                raise ValidationError([str(refusal), self.error_messages["invalid"]]) from refusal
        return super().to_python(value)


class TotalField(NumberField):
    """A running total, which takes sums too. On a new line, a change is counted from zero."""

    def parse(self, text: str) -> int:
        return read_amount(text).number

    def prepare_value(self, value: int | None) -> str:
        return "" if value is None else write_total(value)


class FormulaField(LineField):
    """A formula, cleaned to the text that `spell` gives for it."""

    def __init__(self, spell: Callable[[str], str]) -> None:
        super().__init__(max_length=MOST_CHARACTERS)
        self.spell = spell

    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        try:
            return self.spell(text) if text else ""
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from refusal


def number_field(
    least: int,
    most: int,
    *,
    required: bool = True,
    label: str | None = None,
    kind: type[NumberField] = NumberField,
) -> NumberField:
    message = f"Use a whole number from {least:,} to {most:,}."
    faults = ("required", "invalid", "min_value", "max_value")
    return kind(
        min_value=least,
        max_value=most,
        required=required,
        label=label,
        error_messages=dict.fromkeys(faults, message),
    )


def total_field(
    least: int, most: int, *, required: bool = True, label: str | None = None
) -> NumberField:
    return number_field(least, most, required=required, label=label, kind=TotalField)


def name_field(length: int = NAME_LENGTH) -> LineField:
    return LineField(max_length=length, error_messages={"required": "Type a name."})


def modifier_field(*, required: bool = False, label: str | None = None) -> NumberField:
    return number_field(-LARGEST_MODIFIER, LARGEST_MODIFIER, required=required, label=label)


def _pool_fields(sheet: AnySheet) -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {}
    for pool in sheet.pools:
        least = 1 if pool is sheet.pools[-1] else 0
        fields[f"pool-{pool.key}"] = total_field(0, pool.maximum, label=pool.name)
        fields[f"max-{pool.key}"] = total_field(least, MOST_HEALTH, label=f"Maximum {pool.name}")
    return fields


def sheet_fields(sheet: AnySheet) -> dict[str, forms.Field]:
    npc, scores = sheet.character.is_npc, sheet.catalogue.modifiers
    score = total_field(*((1, LARGEST_NPC_NUMBER) if npc else (min(scores), max(scores))))
    top_level = max(sheet.catalogue.top_level, sheet.character.level)
    note = NoteField(max_length=NOTE_LENGTH, required=False, strip=False)
    return {
        "name": name_field(),
        "colour": forms.ChoiceField(choices=Colour.choices, required=not npc),
        "level": total_field(1, HIGHEST_LEVEL if npc else top_level),
        **dict.fromkeys(ATTRIBUTES, score),
        **_pool_fields(sheet),
        **{
            f"stat-{stat.key}": number_field(
                -MOST_HEALTH, MOST_HEALTH, required=False, label=stat.name
            )
            for stat in sheet.catalogue.stats.values()
        },
        "granted_points": total_field(0, LARGEST_NPC_NUMBER),
        **dict.fromkeys(("notes", "gm_notes"), note),
        **dict.fromkeys(("shown", "on_stage", "retired"), forms.BooleanField(required=False)),
    }


def feat_fields() -> dict[str, forms.Field]:
    return {
        "name": LineField(max_length=80, required=False),
        "note": LineField(max_length=300, required=False),
    }


def read(field: forms.Field, label: str, typed: object) -> Any:
    try:
        return field.clean(typed)
    except ValidationError as error:
        raise Refusal(f"{label}: {' '.join(error.messages)}") from error


def read_change(
    cell: str, field: forms.Field, label: str, total: int, change: int, maximum: int | None
) -> Count:
    """Counting up stops at the maximum, and never lowers a total that was set above it."""
    after = total + change if maximum is None else min(total + change, max(maximum, total))
    read(field, f"{label} would go from {total:,} to {after:,}", after)
    least, most = (getattr(field, limit) for limit in ("min_value", "max_value"))
    # A maximum is a cell too, which may be another by the time that this is replayed.
    return Count(cell, change, least, most if maximum is None else LARGEST_NUMBER)


def read_edit(
    cell: str,
    field: forms.Field,
    label: str,
    current: Any,
    typed: object,
    was: Sequence[str],
    maximum: int | None = None,
) -> list[Operation]:
    """What to do to a cell, if anything. `was` is what its field showed before it was typed in,
    and then any earlier edits that were still on their way.

    A change to a running total holds whatever the total is by now, so it meets no conflict. Nor
    does an edit that follows one, since its maker had not yet seen the total.
    """
    if (change := _change_in(field, typed)) is not None:
        count = read_change(cell, field, label, current or 0, change, maximum)
        return [Put(cell, change) if current is None else count]
    value = read(field, label, typed)
    if value == current:
        return []
    shown = "" if current is None else str(field.prepare_value(current))
    expected = (
        text == shown or _change_in(field, text) is not None or not field.has_changed(current, text)
        for text in was
    )
    if was and not any(expected):
        raise Conflict(label, shown)
    return [Rewrite(cell, current, value) if cell in NOTES else Put(cell, value)]


def _change_in(field: forms.Field, typed: object) -> int | None:
    if isinstance(field, TotalField) and isinstance(typed, str):
        with suppress(Refusal):  # The field gives the reason, when it is read.
            number, is_change = read_amount(typed)
            return number if is_change else None
    return None
