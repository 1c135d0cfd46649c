"""A list of attacks as books print it: "2 claws +3 (1d4), bite (1d8) plus poison"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.text import capfirst

from characters.kit.lists import read_one
from rolls.fights.book_dice import RANGE, as_dice
from skills.rules.refusal import Refusal

LONGEST_ATTACK = 120

# Nothing divides an attack inside its brackets, or from its own numbers.
_BETWEEN = re.compile(r";|(?:,| and | or )(?![^()]*\))(?! ?(?:[-+−]\d|\d*d\d))", re.IGNORECASE)
_TERM = r"(?:\d*d\d+|\d+|(?:str|dex|con|int|wis|cha)\b)"
_DAMAGE = re.compile(
    rf"(?<![^ (:])(?:\d*d[\d%]+(?: ?[-+−*×] ?{_TERM})*|{RANGE}|\d+(?=(?: damage)?\)?$))",
    re.IGNORECASE,
)
_BONUS = re.compile(r"(?<![^ (:])[-+−] ?\d+(?![\dd])")
_SAYS_NOTHING = re.compile(r"[()]|\b(?:damage|dmg|each|melee|ranged|to hit)\b", re.IGNORECASE)


class BookAttack(NamedTuple):
    name: str
    times: int
    bonus: str
    damage: str
    remark: str  # Whatever else it says, such as "plus poison".


def read_attacks(text: str) -> Iterator[BookAttack]:
    for piece in filter(None, (piece.strip(" .") for piece in _BETWEEN.split(text))):
        if len(piece) > LONGEST_ATTACK:
            raise Refusal(f"Attacks: “{piece[:20]}…” is too long. Put a comma between attacks.")
        yield _attack(piece)


def _attack(piece: str) -> BookAttack:
    # A number is damage only where it stands alone, and not as the 2 of "+ 2".
    damage = _DAMAGE.search(re.sub(r"(?<= [-+−]) (?=\d+\)?$)", "0", piece))
    head, tail = (piece[: damage.start()], piece[damage.end() :]) if damage else (piece, "")
    bonus = _BONUS.search(head)
    named, between = (head[: bonus.start()], head[bonus.end() :]) if bonus else (head, "")
    name, times = read_one(named.strip(" ,:(") or "Attack")
    # What is left over must hold no number that was meant to count.
    if re.search(r"[\d/]", name + between) or re.search(r"\bd\d|\dd\d|^ ?/\d-|[ (][-+−] ?\d", tail):
        raise unclear(piece)
    remark = " ".join(_SAYS_NOTHING.sub(" ", f"{between} {tail}").split()).strip(" ,:")
    dice = as_dice(damage[0]) if damage else ""
    return BookAttack(capfirst(name), times or 1, bonus[0] if bonus else "", dice, remark)


def unclear(piece: str) -> Refusal:
    return Refusal(
        f"Attacks: “{piece}” is not clear. Give each attack its name, any bonus and then its "
        "damage, as in “2 claws +3 d4, bite d8”. Other words go under Anything else."
    )
