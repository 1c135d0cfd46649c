"""The only source of chance. Call it as `dice.draw`, so that a test can supply the faces."""

import secrets
from collections.abc import Sequence


def draw(sides: Sequence[int]) -> list[int]:
    return [secrets.randbelow(size) + 1 for size in sides]


def pick_one[T](options: Sequence[T]) -> T:
    return secrets.choice(options)
