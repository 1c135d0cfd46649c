"""What a card says that a roll did. A roll stores the code and the facts, and never the words."""

from typing import Any

from django.db import models

from characters.models import UNSEEN

Effects = list[dict[str, Any]]


class Said(models.TextChoices):
    REGAINS = "regains", "{name} regains {amount} {pool}."
    RESTORED = "restored", "{name} regains {amount} {pool}, and is at full {pool}."
    LOSES = "loses", "{name} loses {amount} {pool}."
    FELLED = "felled", "{name} loses {amount} {pool}, and is down."
    DAMAGED = "damaged", "{name} takes {amount} damage."
    HEALED = "healed", "{name} is healed for {amount}."
    KNOWS = "knows", "Knows {name}, for good."
    LOCKED = "locked", "No new try at {name} until the next level."
    SURPRISED = "surprised", "{name} is Surprised."
    AWARE = "aware", "{name} saw it coming."
    BEGINS = "begins", "Maximum {pool} is {amount}."
    GROWS = "grows", "Maximum {pool} rises by {amount}."
    UNDONE = "undone", "Its effect was undone."

    def of(self, **facts: Any) -> Effects:
        return [{"code": self.value, **facts}]


def effects_in_words(effects: list[Any], name: str) -> list[str]:
    """A roll from 0.1.0 has sentences, whose "someone" may have been named since."""
    name = name or UNSEEN
    return [
        (each if name in each else each.replace(UNSEEN, name, 1))
        if isinstance(each, str)
        else Said(each["code"]).label.format_map({"name": name} | each)
        for each in effects
    ]


def is_a_hit_die(effects: list[Any]) -> bool:
    codes = (each["code"] for each in effects if not isinstance(each, str))
    return any(code in (Said.BEGINS, Said.GROWS) for code in codes)
