"""Which treatments count against a patient, who is known by a sheet, by a name, or by both.

A treatment is marked on the patient's sheet. One given to a typed name is marked on the healer's,
and on the patient's as well once the GM has tied the name to it.
"""

from characters.models import Mark
from skills.rules.names import name_key


def treatments(campaign_id: int, patient_id: str, name: str) -> list[Mark]:
    """`name` is what players call the patient. Two sheets are told apart, whatever their names."""
    return [
        mark
        for mark in Mark.objects.filter(character__campaign=campaign_id, kind=Mark.Kind.TREATED)
        if (
            mark.subject == patient_id
            if patient_id and mark.subject == mark.character_id
            else name_key(mark.name) == name_key(name)
        )
    ]
