from rolls.models.clock import Clock, Timer
from rolls.models.discord import Post, Webhook
from rolls.models.fights import Combatant, Fight, Monster, Tactic
from rolls.models.history import Entry, EntryQuerySet, Mention, PlaySession
from rolls.models.rolls import (
    LONGEST_REASON_TO_ASK,
    NOT_PUBLIC,
    Answer,
    Outcome,
    Request,
    Roll,
    RollQuerySet,
    Visibility,
)

__all__ = [
    "LONGEST_REASON_TO_ASK",
    "NOT_PUBLIC",
    "Answer",
    "Clock",
    "Combatant",
    "Entry",
    "EntryQuerySet",
    "Fight",
    "Mention",
    "Monster",
    "Outcome",
    "PlaySession",
    "Post",
    "Request",
    "Roll",
    "RollQuerySet",
    "Tactic",
    "Timer",
    "Visibility",
    "Webhook",
]
