"""Reading a whole formula: its totals, their repeats and targets, and its labels."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import replace

from skills.rules.expressions import Dice, Expression, Labelled, Number, Operation, spelt
from skills.rules.hints import WORD_ENDS, Ambiguous, Reading, hint_at
from skills.rules.refusal import Refusal
from skills.rules.terms import ADVANTAGE, DIE, TermReader
from skills.rules.totals import Total

MOST_TOTALS = 20

# Flat damage may have a label, as in 3 # dagger, so a repeat needs dice after it.
_REPEAT = rf"(\d+)#(?=[^;#]*(?<![^\W\dx]){DIE})"
_SPACED_REPEAT = rf"(\d+)\s+#(?=\s*\d*{DIE})"
_COMPARISON = rf"[<>]=?|[≤≥]|vs{WORD_ENDS}\.?"
_ARITHMETIC = re.compile(r"[\d+*/<>=≤≥@\[\]]|\s-|-\s")


class Reader(TermReader):
    def whole(self) -> tuple[tuple[Total, ...], str]:
        """The totals, and the label."""
        self.take(r"\s*(?:[/!](?:roll|r))?")
        if self.peek("$|#"):
            raise Refusal("Type some dice, such as d20 or 2d6 + 1.")
        parts = [self._part()]
        while self.take(";") and not self.peek("$|#"):
            parts.append(self._part())
        if sum(times for times, _, _ in parts) > MOST_TOTALS:
            raise Refusal(f"One roll can have {MOST_TOTALS} totals at most. Roll fewer.")
        *earlier, (times, last, label) = parts
        # Words at the very end label the whole roll, unless other totals have words of their own.
        if any(words for _, _, words in earlier):
            label = ""
        else:
            parts[-1] = (times, last, "")
        totals = tuple(_named(total, words) for times, total, words in parts for _ in range(times))
        return totals, f"{label} {self.typed[self.place + 1 :].strip()}".strip()

    def _part(self) -> tuple[int, Total, str]:
        """How many times a total is rolled, the total, and any words after it."""
        times, self.dice = self._times(), []
        total = Total(self.sum())
        sum_end = self.end
        if comparison := self.take(_COMPARISON):
            total = self._against(total.expression, comparison[0], sum_end)
        return times, total, "" if self.peek("$|[#;]") else self._words(sum_end)

    def _times(self) -> int:
        if repeat := self.take(_REPEAT) or (not self.stored and self.take(_SPACED_REPEAT)):
            if not int(repeat[1]):
                raise Refusal("Roll it at least once, as in 6#4d6.")
            return int(repeat[1])
        doubt = None if self.stored else self.peek(rf"(\d+)(\s*x\s*)\d*\s*{DIE}")
        if doubt and 1 < (times := int(doubt[1])) <= MOST_TOTALS:
            raise self.doubt(
                "Dice tools disagree on what that x means.",
                doubt.span(2),
                {"#": f"{times} separate rolls", " × ": f"One roll, times {times}"},
            )
        return 1

    def _against(self, expression: Expression, sign: str, sum_end: int) -> Total:
        symbol = "≤" if sign[0] in "<≤" else "≥"
        target = self.vocabulary.as_target(self.sum())
        is_bare = sign in "<>"
        may_count = (
            sign[0] in "<>"
            and self.source[sum_end - 1] != ")"
            and isinstance(expression, Dice)
            and isinstance(target, Number)
            and expression.count > 1
            and not (expression.rule or target.name)
            and 1 <= target.number <= expression.sides
        )
        if not (is_bare or may_count):
            return Total(expression, symbol, target)
        meanings = {}
        for each in (target, _beyond(target, symbol)) if is_bare else (target,):
            text = spelt(each.pieces)
            bound = f"{text} or {'less' if symbol == '≤' else 'more'}"
            meanings[f" {symbol} {text}"] = f"A total of {bound}"
            if may_count:
                meanings[f"cs{symbol}{text}"] = f"Count each {bound}"
        question = f"Dice tools disagree on what that {sign} means."
        raise self.doubt(question, (sum_end, self.end), meanings)

    def _words(self, sum_end: int) -> str:
        """Words after a total are a label, unless they may have been meant to change it."""
        start, end = self.end, self.place + len(re.split("[#;]", self.source[self.place :])[0])
        plain, words = self.source[self.place : end], self.typed[self.place : end].strip()
        is_word = unicodedata.category(plain[0]).startswith(("L", "So")) or plain[0] in "@\"'“‘"
        if self.stored or start == self.place or not is_word or hint_at(self.source, self.place):
            raise self.stuck()
        readings = []
        if self.vocabulary.could_be_a_bonus(plain) and not re.search(r"[-+]", plain):
            added = self.edited((sum_end, sum_end, f" + {words}"), (start, end, ""))
            readings.append(Reading(added, "Add it to the roll"))
        elif word := re.compile(rf"\b{ADVANTAGE}", re.I).search(self.source, self.place, end):
            with suppress(Refusal):
                readings.append(Reading(self.with_advantage(word), "Roll two and keep one"))
        if readings or _ARITHMETIC.search(plain):
            label = f" [{words}]" if self.source.startswith(";", end) else f" # {words} "
            readings.append(Reading(self.edited((start, end, label)), "Only a label"))
            raise Ambiguous(f"Is “{words}” a label? A label changes nothing in the roll.", readings)
        self.take("[^#;]*")
        return " ".join(words.split())


def _named(total: Total, words: str) -> Total:
    return replace(total, expression=Labelled(total.expression, words)) if words else total


def _beyond(target: Expression, symbol: str) -> Expression:
    """The target that a strict comparison comes to."""
    stepped = Operation("−" if symbol == "≤" else "+", (target, Number(1)))
    is_plain = isinstance(target, Number) and not target.name
    return Number(stepped.span[0]) if is_plain else stepped
