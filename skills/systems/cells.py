from typing import NamedTuple


class Cell(NamedTuple):
    """One cell of a table of odds: what a player would say, with any percentages under it."""

    words: str
    detail: str = ""
