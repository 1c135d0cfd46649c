from typing import NamedTuple


class Chance(NamedTuple):
    """One place in a table of odds: what a player would say, with any percentages under it."""

    words: str
    detail: str = ""
