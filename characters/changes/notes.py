"""An edit to a long text, as only the stretch of it that changed."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import reduce
from itertools import accumulate, pairwise, takewhile
from typing import NamedTuple

from skills.rules.refusal import Refusal

_TOKEN = re.compile(r"\w{1,40}|\W")


class Splice(NamedTuple):
    old: str
    new: str
    start: int = 0

    @property
    def end(self) -> int:
        return self.start + len(self.old)

    def made_in(self, text: str) -> str:
        return text[: self.start] + self.new + text[self.end :]

    def undone_in(self, text: str) -> str:
        return Splice(self.new, self.old, self.start).made_in(text)


def splice(before: str, after: str) -> Splice:
    """It starts and ends between words, unless a word is too long for that to be worth it."""
    old, new = _TOKEN.findall(before), _TOKEN.findall(after)
    head = _in_common(old, new)
    tail = _in_common(old[head:][::-1], new[head:][::-1])
    stretches = ("".join(tokens[head : len(tokens) - tail]) for tokens in (old, new))
    return Splice(next(stretches), next(stretches), sum(map(len, old[:head])))


def _in_common(one: list[str], other: list[str]) -> int:
    pairs = takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))
    return sum(1 for _ in pairs)


def _splices(before: str, after: str) -> Iterator[Splice]:
    """Each separate stretch that changed."""
    whole = splice(before, after)
    old, new = _TOKEN.findall(whole.old), _TOKEN.findall(whole.new)
    starts = list(accumulate(map(len, old), initial=whole.start))
    for what, i, j, k, m in SequenceMatcher(None, old, new).get_opcodes():
        if what != "equal":
            yield Splice("".join(old[i:j]), "".join(new[k:m]), starts[i])


def merged(base: str, edited: str, other: str) -> str:
    """Make in `other` the edit that was made to `base`."""
    if other in (base, edited):
        return edited
    both = sorted([*_splices(base, other), *_splices(base, edited)], key=lambda s: (s.start, s.end))
    if any(one.end > following.start for one, following in pairwise(both)):
        raise Refusal("A later edit to that note changed the same words. Undo that one first.")
    return reduce(lambda text, each: each.made_in(text), reversed(both), base)
