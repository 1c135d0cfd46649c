"""What the buttons and forms of a sheet post. Fields that save themselves are in `fields`."""

from typing import Any

from django import forms

from characters.fields import feat_fields, name_field, number_field
from characters.models import LARGEST_NUMBER
from config.forms import LineField, ListField
from skills.rules.builds import Move
from skills.rules.catalogue import MOST_HEALTH
from skills.rules.refusal import Refusal


class ActionForm(forms.Form):
    """A live page has no form to show again with its errors, so the first one is a refusal."""

    def read(self) -> dict[str, Any]:
        for name, errors in self.errors.items():
            raise Refusal(f"{self[name].label}: {' '.join(map(str, errors))}")
        return self.cleaned_data

    def given(self) -> dict[str, Any]:
        """Without the fields that were left blank."""
        return {name: value for name, value in self.read().items() if value not in (None, "")}


def key_field(label: str) -> LineField:
    """The key of a row of rules data, or an id."""
    return LineField(label=label, max_length=80, required=False)


def switch_field() -> forms.BooleanField:
    return forms.BooleanField(required=False)


class NameForm(ActionForm):
    name = name_field()


class MoveForm(ActionForm):
    kind = key_field("Kind")
    key = ListField(forms.CharField(required=False), label="Choice")
    rank = number_field(0, 99, required=False)
    by = number_field(-1, 1, required=False, label="Change")
    level = number_field(0, 99, required=False)
    skill = key_field("Skill")
    name = feat_fields()["name"]
    note = feat_fields()["note"]

    def move(self) -> Move:
        given = self.given()
        return Move(kind=given.pop("kind", ""), keys=given.pop("key"), **given)


class HealthForm(ActionForm):
    amount = number_field(1, MOST_HEALTH, required=False)
    heal = switch_field()


class CountForm(ActionForm):
    by = number_field(-LARGEST_NUMBER, LARGEST_NUMBER, label="Change")
    amount = number_field(1, LARGEST_NUMBER, required=False)

    def change(self) -> int:
        """On the keypad, the button that is pressed gives only the sign."""
        return int(self.read()["by"] * (self.read()["amount"] or 1))


class ListForm(ActionForm):
    kind = key_field("List")
    text = forms.CharField(label="Name", required=False)
    whole = switch_field()


class PlaceForm(ActionForm):
    after = key_field("Place")


class GiveForm(ActionForm):
    to = key_field("Give to")
    count = number_field(1, LARGEST_NUMBER, required=False, label="How many")


class TongueForm(NameForm):
    skill = key_field("Skill")


class LanguageForm(TongueForm):
    kind = key_field("Kind")
    met = switch_field()


class ImportForm(ActionForm):
    player = key_field("Played by")
    leave_out = switch_field()
    accept_losses = switch_field()


class PassForm(ActionForm):
    end = switch_field()
    to = number_field(1, LARGEST_NUMBER, required=False, label="Player")
    for_good = switch_field()

    def clean_to(self) -> int | None:
        """None ends a loan."""
        if self.cleaned_data["end"]:
            return None
        if self.cleaned_data["to"] is None:
            raise forms.ValidationError("Choose whom to pass the character to.")
        return int(self.cleaned_data["to"])


class StageForm(ActionForm):
    shown = forms.NullBooleanField()
    on_stage = forms.NullBooleanField()
    retired = switch_field()
    also = ListField(key_field("Character"), label="Character")

    def staging(self) -> tuple[str, bool]:
        """The cell that the button is for, and what it is to be."""
        given = self.given()
        for cell in ("shown", "on_stage"):
            if cell in given:
                return cell, given[cell]
        if not given["retired"]:
            raise Refusal("Choose whether to show, hide or move that NPC.")
        return "retired", True
