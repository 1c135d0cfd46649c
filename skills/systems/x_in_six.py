from fractions import Fraction
from typing import Any

from skills.rules.builds import offered
from skills.rules.catalogue import Catalogue
from skills.rules.checks import Term, signed
from skills.rules.odds import chance, in_percent, in_six, opposed_chance
from skills.rules.x_in_six import RANKS, RankCheck
from skills.systems.chances import Chance

UNREAD = {
    "ruleset": {"starting_points", "difficulties", "categories", "origins", "feats"},
    "skill": {"categories", "passive", "trained_only", "free_when_asked"},
}

_MODIFIERS = range(-3, 4)


def lacks(catalogue: Catalogue) -> list[str]:
    return [] if offered(catalogue.classes) else ["class"]


def _row(chances: list[Fraction]) -> list[Chance]:
    """A rank that no modifier moves has one cell, across the table."""
    cells = [Chance(in_six(odds), in_percent(odds)) for odds in chances]
    return cells[:1] if len(set(cells)) == 1 else cells


def tables(catalogue: Catalogue) -> dict[str, Any]:
    def check(rank: int, modifier: int = 0) -> RankCheck:
        return RankCheck(
            rank=rank, modifiers=(Term("", modifier),), no_sure_things=catalogue.no_sure_things
        )

    return {
        "odds_columns": [signed(modifier) for modifier in _MODIFIERS],
        "odds": {
            rank: _row([chance(check(rank, modifier)) for modifier in _MODIFIERS]) for rank in RANKS
        },
        "ranks": RANKS,
        "opposed_odds": {
            rank: [Chance(in_percent(opposed_chance(check(rank), check(other)))) for other in RANKS]
            for rank in RANKS
        },
        "classes": offered(catalogue.classes),
        "language_kinds": offered(catalogue.language_kinds),
    }
