"""What may be typed for each kind of item: on its line, and in its dialog."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from characters.fields import FormulaField, modifier_field, name_field, number_field, total_field
from characters.kit.known import named
from characters.kit.lists import LONGEST_NAME
from characters.models import LARGEST_NUMBER, Item
from characters.sheets import AnySheet
from config.forms import LineField
from skills.rules.builds import name_of
from skills.rules.catalogue import Row
from skills.rules.notation import parse
from skills.rules.numbers import read_numbers, write_numbers
from skills.rules.refusal import Refusal

Fields = dict[str, forms.Field]

# Each of these means nothing without the other.
_NEEDS = {
    "against": ("hit", "Only a roll to hit is against a stat. Give it one, or choose none."),
    "does": ("formula", "Damage or healing needs dice or a number, such as 1d8."),
    "refills": ("maximum", "A Rest has nothing to refill. Say how many uses it has."),
}


class NumbersField(LineField):
    """What an item adds, as in "AC +4, Load +1"."""

    def __init__(self, rows: Mapping[str, Row], label: str) -> None:
        super().__init__(label=label, required=False)
        self.rows = rows

    def clean(self, value: Any) -> dict[str, int]:
        try:
            return {key: n for key, n in read_numbers(super().clean(value), self.rows) if n}
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from refusal

    def prepare_value(self, value: dict[str, int]) -> str:
        return write_numbers(in_order(value, self.rows), self.rows)


class HitField(FormulaField):
    """One of the ruleset's rolls, cleaned to its key, or else a formula. A bonus is to a d20."""

    def __init__(self, sheet: AnySheet) -> None:
        super().__init__(self._spell)
        self.sheet, self.label, self.required = sheet, "Roll to hit", False

    def _spell(self, text: str) -> str:
        if roll := named(self.sheet.catalogue.rolls.values(), text):
            return roll.key
        text = f"d20 {text}" if re.fullmatch(r"[-+−] ?\d+", text) else text
        return parse(text, self.sheet.vocabulary).as_amount("A roll to hit").text

    def prepare_value(self, value: str) -> str:
        return name_of(self.sheet.catalogue.rolls, value)


def in_order(numbers: dict[str, int], rows: Mapping[str, Row]) -> tuple[tuple[str, int], ...]:
    """In the rules' order, since PostgreSQL keeps none. What they no longer have adds nothing."""
    return tuple((key, numbers[key]) for key in rows if key in numbers)


def _switch(label: str | None = None) -> forms.Field:
    return forms.BooleanField(label=label, required=False)


def _formula_field(sheet: AnySheet) -> FormulaField:
    return FormulaField(lambda text: parse(text, sheet.vocabulary, allow_flat=True).text)


def _choice_of(rows: Mapping[str, Row], label: str | None = None) -> forms.Field:
    choices = [("", "None"), *((key, row.name) for key, row in rows.items())]
    return forms.ChoiceField(label=label, choices=choices, required=False)


def line_fields(kind: str, sheet: AnySheet) -> Fields:
    by_kind: dict[str, Fields] = {
        Item.Kind.GEAR: {"value": total_field(0, LARGEST_NUMBER), "worn": _switch()},
        Item.Kind.ABILITY: {"value": total_field(0, LARGEST_NUMBER)},
        Item.Kind.COUNTER: {
            "value": total_field(-LARGEST_NUMBER, LARGEST_NUMBER),
            "maximum": total_field(0, LARGEST_NUMBER, required=False),
            "pinned": _switch(),
            "is_health": _switch(),
        },
        Item.Kind.MODIFIER: {
            "value": modifier_field(required=True),
            "skill": _choice_of(sheet.catalogue.checks),
        },
        Item.Kind.FORMULA: {"formula": _formula_field(sheet)},
    }
    if kind not in by_kind:
        raise Refusal("A sheet has no such list.")
    return {"name": name_field(LONGEST_NAME), **by_kind[kind]}


def dialog_fields(kind: str, sheet: AnySheet) -> Fields:
    modifiable, formula = sheet.catalogue.modifiable, _formula_field(sheet)
    formula.label, formula.required = "Dice", False
    rolling: Fields = {
        "formula": formula,
        "does": forms.ChoiceField(
            label="Rolled as", choices=[("", "A plain roll"), *Item.Does.choices], required=False
        ),
        "hit": HitField(sheet),
        "against": _choice_of(sheet.catalogue.stats, "Against"),
        "ammunition": LineField(label="Ammunition", max_length=LONGEST_NAME, required=False),
    }
    by_kind: dict[str, Fields] = {
        Item.Kind.GEAR: {
            **rolling,
            "worn_adds": NumbersField(modifiable, "Adds while worn"),
            "adds": NumbersField(modifiable, "Adds while carried"),
            "tiny": _switch("Tiny: not counted as a line"),
        },
        Item.Kind.ABILITY: {
            "maximum": number_field(0, LARGEST_NUMBER, required=False, label="Uses"),
            "refills": _switch("A Rest refills them"),
            **rolling,
            "adds": NumbersField(modifiable, "Adds while on the sheet"),
        },
    }
    return by_kind.get(kind, {})


def item_fields(kind: str, sheet: AnySheet) -> Fields:
    return line_fields(kind, sheet) | dialog_fields(kind, sheet)


def require_sense(sheet: AnySheet, item: Item, changed: Collection[str]) -> None:
    """Of the fields that were just set. One left over from before does no harm."""
    for name, (needed, reason) in _NEEDS.items():
        if name in changed and getattr(item, name) and getattr(item, needed) in (None, ""):
            raise Refusal(reason)
    if item.does and item.formula and {"does", "formula"} & {*changed}:
        parse(item.formula, sheet.vocabulary, allow_flat=True).as_amount(item.does.capitalize())
