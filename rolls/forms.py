"""What players and the GM post: attempts, verdicts and reasons."""

import re
from typing import Any

from django import forms
from django.http import QueryDict

from characters.fields import modifier_field, number_field
from characters.forms import ActionForm, key_field, switch_field
from characters.models import NAME_LENGTH, Item
from config.forms import LineField, ListField
from rolls.attempts import Attempt
from rolls.effects import DETAILS
from rolls.models import LONGEST_REASON_TO_ASK, Outcome, Visibility

LARGEST_DIFFICULTY = 99
REASON_LENGTH = 200


class FacesField(LineField):
    """Faces as they are read off real dice: "3 5", "3, 5" or "3+5"."""

    def clean(self, value: Any) -> tuple[int, ...]:
        faces = re.findall(r"[^\s,;+]+", super().clean(value))
        if not all(face.isdecimal() and len(face) <= 4 for face in faces):
            raise forms.ValidationError("Type the faces as numbers, with spaces between them.")
        return tuple(map(int, faces))


def _visibility_field() -> forms.ChoiceField:
    return forms.ChoiceField(label="Who sees it", choices=Visibility.choices, required=False)


class FacesForm(ActionForm):
    faces = FacesField(label="Real dice", max_length=5000, required=False)


class TargetForm(ActionForm):
    target = key_field("Character")


class ApplyForm(TargetForm):
    does = forms.ChoiceField(label="Apply it as", choices=Item.Does.choices, required=False)
    half = switch_field()


class ObserverForm(TargetForm):
    observer_skill = key_field("Observer's skill")
    observer_number = number_field(
        -20, LARGEST_DIFFICULTY, required=False, label="Observer's number"
    )


class AttemptForm(ObserverForm, FacesForm):
    skill = key_field("Skill")
    formula = forms.CharField(label="Dice", required=False)
    visibility = _visibility_field()
    situational = modifier_field(label="Modifier")
    quick = ListField(forms.CharField(max_length=200, strip=False), label="Modifier")
    attribute = key_field("Attribute")
    difficulty = number_field(1, LARGEST_DIFFICULTY, required=False)
    point = switch_field()
    subject = LineField(label="Name", max_length=NAME_LENGTH, required=False)
    opposed = switch_field()
    secret = switch_field()
    automatic = forms.ChoiceField(choices=Outcome.choices, required=False)

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.fields |= DETAILS

    def attempt(self) -> Attempt:
        given = {name: value for name, value in self.given().items() if value is not False}
        names = given.keys() & {*AttemptForm.base_fields, *DETAILS}
        return Attempt.of(**{name: given[name] for name in names})


class RollForm(AttemptForm):
    character = key_field("Character")
    saved = key_field("Saved formula")
    from_screen = switch_field()


class AskForm(AttemptForm):
    who = ListField(key_field("Character"), label="Character")
    reason = LineField(max_length=LONGEST_REASON_TO_ASK, required=False)
    now = switch_field()


class VerdictForm(TargetForm):
    outcome = forms.TypedChoiceField(
        choices=Outcome.choices,
        coerce=Outcome,
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose Success or Failure."),
    )


class ReasonForm(ActionForm):
    reason = LineField(max_length=REASON_LENGTH, required=False)


class RandomCharacterForm(ActionForm):
    name = LineField(max_length=NAME_LENGTH, required=False)


class PinForm(ActionForm):
    skill = key_field("Skill")
    pin = switch_field()
