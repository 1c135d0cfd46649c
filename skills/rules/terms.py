"""Reading the arithmetic of one total: numbers, names, dice, signs and brackets."""

import re

from skills.rules.expressions import Dice, Expression, Labelled, Number, Operation
from skills.rules.hints import WORD_ENDS, Ambiguous, Reading, hint_at
from skills.rules.refusal import Refusal
from skills.rules.vocabulary import WORD, Vocabulary

MOST_SIDES = 1000
MOST_NESTING = 10

DIE = r"d\s*[\d%]"
ADVANTAGE = rf"(?:(?P<worse>dis(?:adv(?:antage)?)?)|adv(?:antage)?){WORD_ENDS}"

# Not NFKC, which would read d6² as d62. Each character stays one, so places hold in both texts.
_PLAIN = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # Full-width ASCII.
    **dict.fromkeys(map(ord, "−‐‑‒–—―﹣➖"), "-"),
    **dict.fromkeys(map(ord, "×✕✖⨯∗"), "*"),
    ord("➕"): "+",
    ord("÷"): "/",
}
_DICE = (
    r"(?P<count>\d*)(?P<before>\s*)d(?P<after>\s*)(?P<sides>\d+|%)"
    r"(?:(?P<rule>\s*(?:[kd][hl]|k)(?![^\W\dx])|d(?=\d)|\s*cs\s*(?:[<>]=|[≤≥]))"
    r"(?:\s*(?P<amount>\d+))?)?"
)
_RULES = {"k": "kh", "d": "dl", "cs>=": "cs≥", "cs<=": "cs≤"}
# After a space, an x may be the first letter of a label.
_TIMES_OR_OVER = rf"[*/]|(?<!\s)x|x{WORD_ENDS}|x(?={DIE})"
_D66 = Operation("+", (Operation("×", (Dice(1, 6), Number(10))), Dice(1, 6)))


class Rewritten(Exception):
    """A shorthand has changed something that was already read, so reading must start again."""

    def __init__(self, text: str) -> None:
        self.text = text


class TermReader:
    def __init__(self, typed: str, vocabulary: Vocabulary, *, stored: bool) -> None:
        self.typed, self.source = typed, typed.translate(_PLAIN)
        self.vocabulary, self.stored = vocabulary, stored
        self.end = self.place = 0  # Where the last thing read ends, and where the next starts.
        self.dice: list[tuple[Dice, re.Match[str]]] = []  # Those of the total being read.

    def peek(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern, re.I).match(self.source, self.place)

    def take(self, pattern: str) -> re.Match[str] | None:
        if match := self.peek(pattern):
            self._advance(match.end())
        return match

    def _advance(self, end: int) -> None:
        self.end, self.place = end, len(self.source) - len(self.source[end:].lstrip())

    def edited(self, *edits: tuple[int, int, str]) -> str:
        """What was typed, with each stretch from a start to an end replaced."""
        text = self.typed
        for start, end, new in sorted(edits, reverse=True):
            text = text[:start] + new + text[end:]
        return text

    def stuck(self) -> Refusal:
        return Refusal(
            hint_at(self.source, self.place)
            or f"“{self.typed[self.place :]}” is not dice notation. "
            "A label goes after #, as in d20 + 2 # Stealth."
        )

    def sum(self, depth: int = 0) -> Expression:
        is_negative = self._sign() == "−"
        result = self._product(depth)
        if is_negative:
            result = Operation("−", (Number(0), result))
        while sign := self._sign():
            result = Operation(sign, (result, self._product(depth)))
        return result

    def _sign(self) -> str:
        """Sheets that paste in a modifier write d20 + -1."""
        match = self.take(r"\+(?:\s*[-+])?|-")
        return "" if match is None else "−" if "-" in match[0] else "+"

    def _product(self, depth: int) -> Expression:
        result = self._term(depth)
        while sign := self.take(_TIMES_OR_OVER):
            operand = self._term(depth)
            if sign[0] == "/" and operand.span[0] <= 0 <= operand.span[1]:
                raise Refusal("That could divide by zero. Guard it, as in 12 / max(1, STR).")
            result = Operation("/" if sign[0] == "/" else "×", (result, operand))
        return result

    def _term(self, depth: int) -> Expression:
        term = self._factor(depth)
        if label := self.take(r"\[\s*([^\s\[\];#][^\[\];#]*)\]"):
            term = Labelled(term, " ".join(self.typed[slice(*label.span(1))].split()))
        if word := self.peek(ADVANTAGE):
            raise Rewritten(self.with_advantage(word))
        return term

    def _factor(self, depth: int) -> Expression:
        if opening := self.take(r"(min|max)?\s*\("):
            return self._bracket((opening[1] or "").lower(), depth)
        if match := self.take(_DICE):
            return self._dice(match)
        if match := self.take(r"\d+"):
            return Number(int(match[0]))
        return self._name()

    def _bracket(self, function: str, depth: int) -> Expression:
        if depth == MOST_NESTING:
            raise Refusal(f"Brackets can go {MOST_NESTING} deep at most. Use fewer.")
        operands = [self.sum(depth + 1)]
        while function and self.take(","):
            operands.append(self.sum(depth + 1))
        if self.peek("$|[#;]"):
            raise Refusal("A bracket is left open. Close it with ).")
        if not self.take(r"\)"):
            raise self.stuck()
        if function and len(operands) < 2:
            raise Refusal(f"Give {function} two values or more, as in {function}(1, d6 − 2).")
        # A Turkish İ matches an i, and does not become one in lower case.
        symbol = "max" if function == "max" else "min"
        return Operation(symbol, tuple(operands)) if function else operands[0]

    def _name(self) -> Number:
        """The longest run of words that is a name. No label follows one that was stored."""
        run = self.peek(rf"@?({WORD}(?:\s+{WORD})*)")
        if run is None:
            raise self.stuck()
        start, words = run.start(1), list(re.finditer(WORD, run[1]))
        for word in words[-1:] if self.stored else reversed(words):
            if number := self.vocabulary.find(run[1][: word.end()]):
                self._advance(start + word.end())
                return number
        if hint_at(self.source, self.place):
            raise self.stuck()
        raise self.vocabulary.unknown(re.split(r"(?i)\s+(?:x|vs)\b", run[1])[0])

    def _dice(self, match: re.Match[str]) -> Expression:
        count, rule = int(match["count"] or 1), "".join((match["rule"] or "").casefold().split())
        sides = 100 if match["sides"] == "%" else int(match["sides"])
        dice = Dice(count, sides, _RULES.get(rule, rule), int(match["amount"] or 1) if rule else 0)
        # "d20 + 5 d8" is as likely an attack and its damage as it is five dice.
        if self.dice and match["before"] and not match["after"]:
            raise self.doubt(
                f"Did you mean {count}d{sides}, or {count} + d{sides}?",
                match.span("before"),
                {"": "That many dice", " + ": "Add one die", "; ": "Two totals"},
            )
        _vet(dice, has_amount=bool(match["amount"]))
        is_d66 = not self.stored and dice == Dice(1, 66) and not match["count"]
        self.dice.append((Dice(2, 6) if is_d66 else dice, match))
        times = self.peek(rf"(?<!\s)x(?={sides}(?!\d|\s*{DIE}))")
        if times and not rule and not self.stored:
            raise self.doubt(
                "In some dice tools that x explodes the dice, which Boxcars does not do.",
                times.span(),
                {" × ": "Multiply"},
            )
        return _D66 if is_d66 else dice

    def doubt(self, question: str, where: tuple[int, int], meanings: dict[str, str]) -> Ambiguous:
        readings = [Reading(self.edited((*where, new)), means) for new, means in meanings.items()]
        return Ambiguous(question, readings)

    def with_advantage(self, word: re.Match[str]) -> str:
        """The text with that word spelt out, on the latest d20 or else on the latest die."""
        found = [each for each in self.dice if each[0].sides == 20] or self.dice
        if not found or found[-1][0] != Dice(1, found[-1][0].sides):
            raise Refusal("Advantage is for a single die, as in d20 + 5 adv or d20 dis.")
        die, match = found[-1]
        pair = Dice(2, die.sides, "kl" if word["worse"] else "kh", 1)
        return self.edited((*match.span(), f"{pair} "), (*word.span(), " "))


def _vet(dice: Dice, *, has_amount: bool) -> None:
    if dice.count < 1:
        raise Refusal("Roll at least one die, as in 1d6.")
    if not 1 <= dice.sides <= MOST_SIDES:
        raise Refusal(f"A die can have from 1 to {MOST_SIDES:,} sides, as in d6.")
    if dice.is_counted:
        if not (has_amount and 1 <= dice.amount <= dice.sides):
            raise Refusal(f"Count against a face from 1 to {dice.sides}, as in 5d10cs>=8.")
    elif dice.rule and not (dice.amount and 1 <= dice.keeps <= dice.count):
        verb = "keep" if dice.rule[0] == "k" else "drop"
        raise Refusal(
            f"{dice.count}d{dice.sides} cannot {verb} {dice.amount}. "
            "Keep or drop some of the dice, as in 4d6kh3 or 4d6dl1."
        )
