"""Read an Attempt from what was posted."""

import re
from typing import Any

from django import forms
from django.http import QueryDict

from characters.fields import modifier_field, number_field, read
from characters.models import NAME_LENGTH
from config.accounts.forms import LineField
from rolls.attempts import Attempt, Mode
from rolls.models import Outcome, Visibility
from skills.rules.refusal import Refusal

LARGEST_DIFFICULTY = 99


class FacesField(LineField):
    """Faces as they are read off real dice: "3 5", "3, 5" or "3+5"."""

    def clean(self, value: Any) -> tuple[int, ...]:
        faces = re.findall(r"[^\s,;+]+", super().clean(value))
        if not all(face.isdecimal() and len(face) <= 4 for face in faces):
            raise forms.ValidationError("Type the faces as numbers, with spaces between them.")
        return tuple(map(int, faces))


_key = LineField(max_length=80)
_label = forms.CharField(max_length=200, strip=False)
_switch = forms.BooleanField(required=False)
# Not a Form: most rolls post three of these, and a Form would copy and clean them all.
_FIELDS: dict[str, tuple[str, forms.Field]] = {
    "skill": ("Skill", _key),
    "formula": ("Dice", forms.CharField(required=False)),
    "visibility": ("Who sees it", forms.ChoiceField(choices=Visibility.choices)),
    "situational": ("Modifier", modifier_field()),
    "attribute": ("Attribute", _key),
    "difficulty": ("Difficulty", number_field(1, LARGEST_DIFFICULTY)),
    "point": ("Skill Point", _switch),
    "faces": ("Real dice", FacesField(max_length=5000)),
    "target": ("Character", _key),
    "subject": ("Name", LineField(max_length=NAME_LENGTH)),
    "kind": ("Kind", _key),
    "elsewhere": ("A different place", _switch),
    "mode": ("Use", forms.ChoiceField(choices=[(mode, mode) for mode in Mode])),
    "opposed": ("Opposed", _switch),
    "secret": ("Secret", _switch),
    "observer_skill": ("Observer's skill", _key),
    "observer_number": ("Observer's number", number_field(-20, LARGEST_DIFFICULTY)),
    "automatic": ("Automatic", forms.ChoiceField(choices=Outcome.choices)),
}


def read_attempt(posted: QueryDict) -> Attempt:
    values = {
        name: read(field, label, typed)
        for name, (label, field) in _FIELDS.items()
        if (typed := posted.get(name, "").strip())
    }
    quick = tuple(read(_label, "Modifier", label) for label in posted.getlist("quick"))
    return Attempt(quick=quick, **values)


def read_outcome(posted: QueryDict) -> Outcome:
    outcome = posted.get("outcome", "")
    if outcome not in Outcome.values:
        raise Refusal("Choose Success or Failure.")
    return Outcome(outcome)


def read_line(posted: QueryDict, name: str, length: int) -> str:
    line: str = read(LineField(max_length=length, required=False), name.title(), posted.get(name))
    return line
