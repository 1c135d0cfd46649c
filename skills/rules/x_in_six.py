"""The X-in-6 check: roll a d6 at or under the rank."""

from collections.abc import Sequence
from dataclasses import dataclass

from skills.rules.checks import Check, Die, Result, Term, total_of

RANKS = range(1, 7)
TOP_RANK = RANKS[-1]


@dataclass(frozen=True, kw_only=True)
class RankCheck(Check):
    kind = "rank"
    rolls_under = True

    rank: int
    no_sure_things: bool = False
    heals: bool = False
    two_dice_harm: int = 1

    @property
    def _chance(self) -> int:
        return self.rank + total_of(self.terms)

    @property
    def _only_sixes_fail(self) -> bool:
        return (self._chance if self.no_sure_things else self.rank) >= TOP_RANK

    @property
    def _only_ones_succeed(self) -> bool:
        return self.no_sure_things and self._chance <= 0

    @property
    def sides(self) -> tuple[int, ...]:
        return (6, 6) if self._only_sixes_fail or self._only_ones_succeed else (6,)

    def resolve(self, faces: Sequence[int]) -> Result:
        # Modifiers move the die and never the rank, so whatever helps is taken off.
        terms = tuple(Term(label, -value) for label, value in self.terms)
        total = min(faces) + total_of(terms)
        if self._only_sixes_fail:
            success, miss, rule = min(faces) < 6, self.two_dice_harm, "Only two sixes fail"
        elif self._only_ones_succeed:
            success, miss, rule = max(faces) == 1, self.two_dice_harm, "Only two ones succeed"
        else:
            success, miss, rule = total <= self.rank, total - self.rank, ""
        return Result(
            dice=tuple(Die(6, face) for face in faces),
            terms=terms,
            total=total,
            target=self.rank,
            success=success,
            margin=max(0, self.rank - total),
            health=(max(faces) if success else -miss) if self.heals else 0,
            rule=rule,
        )

    @staticmethod
    def beats(actor: Result, observer: Result) -> bool:
        return bool(actor.success) and (not observer.success or actor.margin > observer.margin)
