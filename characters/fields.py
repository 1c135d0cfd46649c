"""What may be typed into each field of a sheet, and by whom."""

import unicodedata
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from characters.models import LARGEST_NUMBER, NAME_LENGTH, NOTE_LENGTH, Item
from characters.sheets import AnySheet
from config.accounts.forms import LineField
from skills.rules.catalogue import ATTRIBUTES, HIGHEST_LEVEL
from skills.rules.notation import parse
from skills.rules.refusal import Refusal

LARGEST_MODIFIER = 20
LARGEST_NPC_NUMBER = 99
MOST_HEALTH = 9999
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
    """A whole number, also as phones and word processors write one."""

    def to_python(self, value: Any) -> int | None:
        if isinstance(value, str):
            value = unicodedata.normalize("NFKC", value).strip().replace("−", "-").replace("–", "-")
        return super().to_python(value)


class FormulaField(LineField):
    """Dice notation, cleaned to the formula as it is understood."""

    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        try:
            return parse(text, allow_flat=True).text if text else ""
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from refusal


def number_field(least: int, most: int, *, required: bool = True) -> NumberField:
    message = f"Use a whole number from {least} to {most}."
    kinds = ("required", "invalid", "min_value", "max_value")
    return NumberField(
        min_value=least,
        max_value=most,
        required=required,
        error_messages=dict.fromkeys(kinds, message),
    )


def name_field(length: int = NAME_LENGTH) -> LineField:
    return LineField(max_length=length, error_messages={"required": "Type a name."})


def modifier_field(*, required: bool = False) -> NumberField:
    return number_field(-LARGEST_MODIFIER, LARGEST_MODIFIER, required=required)


def sheet_fields(sheet: AnySheet) -> dict[str, forms.Field]:
    npc, scores = sheet.character.is_npc, sheet.catalogue.modifiers
    score = number_field(*((1, LARGEST_NPC_NUMBER) if npc else (min(scores), max(scores))))
    top_level = max(sheet.catalogue.top_level, sheet.character.level)
    note = NoteField(max_length=NOTE_LENGTH, required=False, strip=False)
    return {
        "name": name_field(),
        "level": number_field(1, HIGHEST_LEVEL if npc else top_level),
        **dict.fromkeys(ATTRIBUTES, score),
        "grit": number_field(0, sheet.character.max_grit),
        "flesh": number_field(0, sheet.character.max_flesh),
        "max_grit": number_field(0, MOST_HEALTH),
        "max_flesh": number_field(1, MOST_HEALTH),
        "granted_points": number_field(0, LARGEST_NPC_NUMBER),
        **dict.fromkeys(("notes", "gm_notes"), note),
        **dict.fromkeys(("shown", "on_stage", "retired"), forms.BooleanField(required=False)),
    }


def feat_fields() -> dict[str, forms.Field]:
    return {
        "name": LineField(max_length=80, required=False),
        "note": LineField(max_length=300, required=False),
    }


def item_fields(kind: str, sheet: AnySheet) -> dict[str, forms.Field]:
    switch = forms.BooleanField(required=False)
    skills = [(key, key) for key in sheet.catalogue.skills]
    by_kind: dict[str, dict[str, forms.Field]] = {
        Item.Kind.GEAR: {"value": number_field(0, LARGEST_NUMBER)},
        Item.Kind.COUNTER: {
            "value": number_field(-LARGEST_NUMBER, LARGEST_NUMBER),
            "maximum": number_field(0, LARGEST_NUMBER, required=False),
            "pinned": switch,
            "is_health": switch,
        },
        Item.Kind.MODIFIER: {
            "value": modifier_field(required=True),
            "skill": forms.ChoiceField(choices=skills, required=False),
        },
        Item.Kind.FORMULA: {"formula": FormulaField(max_length=200)},
    }
    if kind not in by_kind:
        raise Refusal("A sheet has no such list.")
    return {"name": name_field(80), **by_kind[kind]}


def read(field: forms.Field, label: str, typed: object) -> Any:
    try:
        return field.clean(typed)
    except ValidationError as error:
        raise Refusal(f"{label}: {' '.join(error.messages)}") from error


def read_id(label: str, typed: str) -> str:
    """An id that is safe to look up: a NUL in a query is an error on PostgreSQL."""
    return str(read(LineField(required=False), label, typed))


def guard_against_conflict(label: str, current: object, value: object, was: str | None) -> None:
    """`was` is what the field showed before it was typed in."""
    now = "" if current is None else str(current)
    if was is not None and value != current and was.replace("\r\n", "\n") != now:
        raise Conflict(label, now)
