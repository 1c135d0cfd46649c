"""Which treatments count against a patient, who is known by a sheet, by a name, or by both.

A treatment is marked on the patient's sheet. One given to a typed name is marked on the healer's,
and on the patient's as well once the GM has tied the name to it.
"""

from characters.models import Character, Mark
from skills.rules.names import name_key


def _all(campaign_id: int) -> list[Mark]:
    return list(Mark.objects.filter(character__campaign=campaign_id, kind=Mark.Kind.TREATED))


def treatments(campaign_id: int, patient_id: str, name: str) -> list[Mark]:
    """`name` is what players call the patient. Two sheets are told apart, whatever their names."""
    return [
        mark
        for mark in _all(campaign_id)
        if (
            mark.subject == patient_id
            if patient_id and mark.subject == mark.character_id
            else name_key(mark.name) == name_key(name)
        )
    ]


def lifted_by_injury(patient: Character) -> list[Mark]:
    """A mark that left the healer's sheet would tell of a hidden patient's sheet, so it stays."""
    subjects = {patient.pk} if patient.is_hidden else {patient.pk, name_key(patient.name)}
    return [mark for mark in _all(patient.campaign_id) if mark.subject in subjects]
