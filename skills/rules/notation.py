"""Dice notation as players type it. All of a formula is understood, or it is refused."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from skills.rules.expressions import Expression, Number, Pool, Product, Sum
from skills.rules.refusal import Refusal

MOST_CHARACTERS = 200
MOST_DICE = 1000
MOST_SIDES = 1000
MOST_NESTING = 10
# Leaves room in a 32-bit integer for a Sneak Attack's multiplier.
LARGEST_TOTAL = 100_000_000

# Not NFKC, which would read d6² as d62.
_PLAIN = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # Full-width ASCII.
    **dict.fromkeys(map(ord, "−‐‑‒–—―﹣➖"), "-"),
    **dict.fromkeys(map(ord, "×✕✖⨯∗"), "*"),
    ord("➕"): "+",
}
_JOINERS = "\u200c\u200d"  # Emoji and Persian are spelt with these.
_COMMAND = re.compile(r"^[/!](roll|r) ?")
_POOL = re.compile(
    r"(?P<count>\d*)(?P<before> ?)d(?P<after> ?)(?P<sides>\d+|%)"
    r"(?: ?(?P<rule>[kd][hl]) ?(?P<amount>\d*))?"
)
_NUMBER = re.compile(r"\d+")

# What to say about the text at which reading stopped. The first match speaks.
_HINTS = (
    (r"$", "The formula stops short. Finish it, as in 2d6 + 1."),
    (r"\)", "A bracket closes too soon. Write brackets as in (1d6 + 1) × 2."),
    (r"!|e(?![a-z])", "Exploding dice are not supported. Roll again for each die that explodes."),
    (r"r[or]?(?![a-z])", "Dice tools disagree on what r rerolls. Roll that die again by itself."),
    (
        r"[<>=≤≥]",
        "Dice tools disagree on what <, > and = mean. "
        "Put the target in a label, as in d20 + 3 # needs 15.",
    ),
    (r"[/÷]", "Dice tools round a division in different ways. Roll without it, then divide."),
    (r"[kd][hl](?![a-z])", "Keep or drop once, straight after the dice, as in 4d6kh3."),
    (r"k(?![a-z])", "Say which dice to keep: kh for the highest, kl for the lowest, as in 4d6kh3."),
    (
        r"(?<=\d)d\d",
        "Put + between two rolls, as in 1d6 + 1d8. To drop the lowest die, write 4d6dl1.",
    ),
    (r"(?:dis)?adv", "For advantage write 2d20kh, and for disadvantage 2d20kl."),
    (r"(?<=\d)[.,]\d", "Use whole numbers, and put + between them."),
    (r"[,;]", "Roll one formula at a time, or join them with +, as in 1d6 + 1d8."),
    (r"[-+*]|x(?![a-z])", "A sign is out of place. Put one between two parts, as in 2d6 + 1."),
    (r"[\d(]|d ?[\d%]", "Put +, − or × between the parts, as in 1d6 + 1d8."),
    (r"df?(?![a-z])", "Say how many sides the die has, as in d20."),
)


class Evaluation(NamedTuple):
    total: int
    kept: tuple[bool, ...]


@dataclass(frozen=True)
class Formula:
    text: str  # As understood, without the label. Parsing it gives the same text again.
    label: str
    expression: Expression
    pools: tuple[Pool, ...]

    @property
    def sides(self) -> tuple[int, ...]:
        """The dice to draw, in order."""
        return tuple(pool.sides for pool in self.pools for _ in range(pool.count))

    @property
    def span(self) -> tuple[int, int]:
        """The lowest and highest totals."""
        return self.expression.span

    def evaluate(self, faces: Sequence[int]) -> Evaluation:
        if len(faces) != len(self.sides):
            raise ValueError(f"{self.text} takes {len(self.sides)} faces, not {len(faces)}.")
        unread = iter(faces)
        totals, kept = [], []
        for pool in self.pools:
            rolled = list(islice(unread, pool.count))
            counted = pool.kept(rolled)
            totals.append(sum(face for face, keep in zip(rolled, counted, strict=True) if keep))
            kept += counted
        return Evaluation(self.expression.value(iter(totals)), tuple(kept))


def parse(text: str, *, allow_flat: bool = False) -> Formula:
    """Read a formula, or refuse it with a hint. `allow_flat` admits one that has no dice."""
    source, label = _split(text)
    if not source:
        raise Refusal("Type some dice, such as d20 or 2d6 + 1.")
    reader = _Reader(source)
    expression = reader.whole()
    if not reader.pools and not allow_flat:
        raise Refusal("That has no dice in it. Write a die with a d, as in d20 or 2d6 + 1.")
    if max(map(abs, expression.span)) > LARGEST_TOTAL:
        raise Refusal(f"That could total more than {LARGEST_TOTAL:,}. Use smaller numbers.")
    canonical = expression.text
    # Spelling a formula out must not push it past the limit, or it could not be read back.
    if len(canonical) > MOST_CHARACTERS:
        canonical = source.replace(" ", "")
    return Formula(canonical, label, expression, tuple(reader.pools))


def _split(text: str) -> tuple[str, str]:
    """The formula in plain lower case with single spaces, and the label as it was typed."""
    text = text.strip(" \t\r\n")
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"A formula can be {MOST_CHARACTERS} characters at most. Shorten it.")
    for character in text:
        kind = unicodedata.category(character)
        if kind in ("Cc", "Cf", "Cs", "Zl", "Zp") and character not in _JOINERS:
            raise Refusal("That holds a line break or a hidden character. Type it on one line.")
    source, *label = re.split("[#＃]", text, maxsplit=1)
    source = " ".join(source.translate(_PLAIN).lower().split())
    return _COMMAND.sub("", source), "".join(label).strip()


class _Reader:
    def __init__(self, source: str) -> None:
        self.source = source
        self.place = 0
        self.pools: list[Pool] = []

    def whole(self) -> Expression:
        expression = self._sum(depth=0)
        if self.place < len(self.source):
            raise self._stuck()
        return expression

    def _advance(self, place: int) -> None:
        self.place = place + self.source.startswith(" ", place)

    def _take(self, symbols: str) -> str:
        symbol = self.source[self.place : self.place + 1]
        if not symbol or symbol not in symbols:
            return ""
        self._advance(self.place + 1)
        return symbol

    def _sign(self) -> int:
        """1 or -1, or 0 where there is none. Sheets that paste in a modifier write d20 + -1."""
        if self._take("+"):
            return -1 if self._take("+-") == "-" else 1
        return -1 if self._take("-") else 0

    def _sum(self, depth: int) -> Expression:
        terms = [(self._sign() or 1, self._product(depth))]
        while sign := self._sign():
            terms.append((sign, self._product(depth)))
        sign, first = terms[0]
        return first if len(terms) == 1 and sign > 0 else Sum(tuple(terms))

    def _product(self, depth: int) -> Expression:
        factors = [self._factor(depth)]
        while self._take("*x"):
            factors.append(self._factor(depth))
        return factors[0] if len(factors) == 1 else Product(tuple(factors))

    def _factor(self, depth: int) -> Expression:
        if self._take("("):
            if depth == MOST_NESTING:
                raise Refusal(f"Brackets can go {MOST_NESTING} deep at most. Use fewer.")
            inner = self._sum(depth + 1)
            if self._take(")"):
                return inner
            if self.place == len(self.source):
                raise Refusal("A bracket is left open. Close it with ).")
        elif match := _POOL.match(self.source, self.place):
            self._advance(match.end())
            return self._pool(match)
        elif match := _NUMBER.match(self.source, self.place):
            self._advance(match.end())
            return Number(int(match[0]))
        raise self._stuck()

    def _pool(self, match: re.Match[str]) -> Pool:
        count, rule = int(match["count"] or 1), match["rule"] or ""
        sides = 100 if match["sides"] == "%" else int(match["sides"])
        pool = Pool(count, sides, rule, int(match["amount"] or 1) if rule else 0)
        # "d20 + 5 d8" is as likely an attack and its damage as it is five dice.
        if self.pools and match["before"] and not match["after"]:
            raise Refusal(
                f"Did you mean {count}d{sides}, or {count} + d{sides}? Write one of those."
            )
        if count < 1:
            raise Refusal("Roll at least one die, as in 1d6.")
        if not 1 <= sides <= MOST_SIDES:
            raise Refusal(f"A die can have from 1 to {MOST_SIDES:,} sides, as in d6.")
        if count + sum(earlier.count for earlier in self.pools) > MOST_DICE:
            raise Refusal(f"One roll can have {MOST_DICE:,} dice at most. Roll fewer.")
        if rule and not (pool.amount and 1 <= pool.keeps <= count):
            raise Refusal(
                f"{count}d{sides} cannot {'keep' if rule[0] == 'k' else 'drop'} {pool.amount}. "
                "Keep or drop some of the dice, as in 4d6kh3 or 4d6dl1."
            )
        self.pools.append(pool)
        return pool

    def _stuck(self) -> Refusal:
        for pattern, hint in _HINTS:
            if re.compile(pattern).match(self.source, self.place):
                return Refusal(hint)
        return Refusal(
            f"“{self.source[self.place :]}” is not dice notation. "
            "A label goes after #, as in d20 + 2 # Stealth."
        )
