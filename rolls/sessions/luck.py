"""The success that was least likely, and the failure that was."""

from collections.abc import Iterator
from fractions import Fraction

from rolls.sessions.lines import Line, Links, Name
from rolls.statistics.reading import Sighting
from rolls.statistics.trials import Trial
from rolls.visibility.evenings import Rolled
from rolls.visibility.party import Member
from rolls.visibility.seen_cards import full_title
from skills.rules.catalogue import Catalogue
from skills.rules.odds import in_percent, in_six
from skills.rules.x_in_six import RankCheck

_EVEN = Fraction(1, 2)  # What was likelier than this took no luck.


class Luck:
    def __init__(self, party: dict[str, Member], links: Links, catalogue: Catalogue) -> None:
        self._party, self._links, self._named = party, links, catalogue.rolls
        self._rarest: dict[bool, tuple[Fraction, Rolled]] = {}

    def add_roll(self, rolled: Rolled) -> None:
        """As in the statistics, real dice do not count. Nor does a roll that may yet change."""
        roll, opponent = rolled.roll, rolled.opponent
        is_ours = roll.character_id is None or roll.character_id in self._party
        if not (is_ours and roll.outcome) or roll.ruled or roll.entered:
            return
        trial = Trial.of(Sighting(roll, opponent, 1))
        if trial is None or (opponent and opponent.entered) or (odds := trial.odds) is None:
            return
        chance, rarest = odds if trial.won else 1 - odds, self._rarest.get(trial.won)
        if chance <= _EVEN and (rarest is None or chance < rarest[0]):
            self._rarest[trial.won] = chance, rolled

    def lines(self) -> Iterator[Line]:
        for won, (chance, rolled) in sorted(self._rarest.items(), reverse=True):
            roll = rolled.roll
            in_sixths = isinstance(roll.check, RankCheck) and (chance * 36).denominator == 1
            odds = (in_six if in_sixths else in_percent)(chance if won else 1 - chance)
            verbs = (
                ("hit with", "missed with") if roll.aim.is_attack else ("succeeded at", "failed at")
            )
            at = " against {}" if roll.aim.opposed or roll.aim.is_attack else " ({})"
            named = self._named.get(roll.skill)
            what = full_title(roll.what, named.group if named else "")
            what += at.format(roll.aim.name) if roll.aim.name else ""
            did = f" {verbs[not won]} {what}, {'on' if won else 'despite'} a chance of {odds}."
            yield Line(
                "luckiest" if won else "unluckiest",
                [Name(roll.name, roll.colour), did],
                self._links.roll(roll),
                aside="Luckiest" if won else "Unluckiest",
                is_secret=rolled.is_secret,
                roll=roll,
            )
