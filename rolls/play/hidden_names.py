"""The names on a roll that players have not been told, and telling them."""

from dataclasses import replace

from characters.models import UNSEEN, Character
from rolls.attempts import unlike_defaults
from rolls.effects import effect_of
from rolls.models import Roll
from skills.rules.totals import labels_in


def typed_words(roll: Roll) -> list[str]:
    """The words on a roll's card that its roller chose."""
    aim = roll.aim
    labels = "" if roll.npc else labels_in(roll.stored_check.get("formula", ""))
    if not roll.skill:
        return [roll.title, labels]
    # A people and their language often share a name, and a language has a secrecy of its own.
    is_typed = aim.subject and not aim.target and not effect_of(aim).has_secret_subjects
    return [aim.name if is_typed else "", labels]


def _roller_now_shown(roll: Roll) -> bool:
    return bool(roll.unnamed and roll.character and roll.character.shown)


def _target_now_shown(roll: Roll) -> Character | None:
    """A name that a player gave to someone is theirs to keep, so only "someone" is replaced."""
    aim = roll.aim
    if aim.name != UNSEEN or not aim.secret_name:
        return None
    target_id = roll.opponent.character_id if roll.opponent else aim.target
    return Character.objects.filter(pk=target_id or "", shown=True).first()


def can_be_named(roll: Roll) -> bool:
    return _roller_now_shown(roll) or bool(_target_now_shown(roll))


def name_the_shown(roll: Roll) -> None:
    """Put the name of each NPC who has been shown since in place of "someone". Records nothing."""
    if roll.character and _roller_now_shown(roll):
        # The number that it had while it was hidden would tell of its hidden kin.
        roll.unnamed, roll.character_name = False, roll.character.name
    if target := _target_now_shown(roll):
        roll.stored_aim = unlike_defaults(replace(roll.aim, name=target.name, secret_name=""))
