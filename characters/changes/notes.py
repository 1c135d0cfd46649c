"""An edit to a long text, as only the stretch of it that changed."""

import re
from os.path import commonprefix
from typing import NamedTuple

_REST_OF_A_WORD = re.compile(r"\w{0,20}")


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


def splice(before: str, after: str, *, whole_words: bool = False) -> Splice:
    head = commonprefix([before, after])  # noqa: RUF071
    tail = commonprefix([before[len(head) :][::-1], after[len(head) :][::-1]])[::-1]  # noqa: RUF071
    start, left = len(head), len(tail)
    if whole_words:
        start -= _word_length(head[::-1])
        left -= _word_length(tail)
    return Splice(before[start : len(before) - left], after[start : len(after) - left], start)


def _word_length(text: str) -> int:
    return len(_REST_OF_A_WORD.findall(text[:20])[0])


def merged(base: str, edited: str, other: str) -> str:
    """Make in `other` the edit that was made to `base`. Where they clash, the edit stands."""
    if other == base:
        return edited
    edit, difference = splice(base, edited), splice(base, other)
    if edit.start >= difference.end:
        return difference.made_in(edited)
    return edit.made_in(other) if edit.end <= difference.start else edited
