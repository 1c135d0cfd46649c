"""The one line that stands for entries that are folded away."""

from collections.abc import Iterable, Sequence

from django.utils.text import capfirst

from characters.campaigns.events import Event
from config.names import listed
from rolls.history.words import FOR_A_ROLL
from rolls.models import Entry
from rolls.visibility.entries import SeenEntry

_MOST_NAMED = 4
_MAKING = {Event.CREATED: "made", Event.IMPORTED: "imported"}


def gist_of_run(entries: Sequence[SeenEntry]) -> str:
    """Of entries that stand under nothing else. They come newest first."""
    first, players = entries[-1], listed(list(dict.fromkeys(each.player for each in entries)))
    for event, did in _MAKING.items():
        if any(each.event == event for each in entries):
            return f"{players} {did} {first.subject}"
    if all(each.event == Event.EDITED and each.subject == first.subject for each in entries):
        labels = (
            line.label.partition(", ")[0] for each in reversed(entries) for line in each.lines
        )
        return f"{players} edited {first.subject}: {_few(labels)}".removesuffix(": ")
    # Of several moves of the clock, only where it ended up matters.
    ticks = [each for each in entries if each.event == Event.CLOCK_MOVED]
    deeds: dict[str, list[str]] = {}
    for each in reversed(entries):
        if each not in ticks[1:]:
            deeds.setdefault(each.summary, []).append(each.subject)
    done = (f"{did} {listed(list(dict.fromkeys(whom)))}".strip() for did, whom in deeds.items())
    return f"{players} {_few(done)}"


def gist_under(entries: Sequence[SeenEntry]) -> str:
    """Of entries that stand under what caused them. They come newest first."""
    return capfirst(_few(map(_in_brief, reversed(entries))))


def _in_brief(entry: SeenEntry) -> str:
    if entry.kind == Entry.Kind.SHEET:
        counts = [f"{line.label} {line.before} → {line.after}" for line in entry.lines if all(line)]
        whose = f"{entry.character}’s"
        return f"{whose} {_few(counts)}" if counts else f"changed {whose} sheet"
    if entry.kind in (Entry.Kind.FIGHT, Entry.Kind.CLOCK) or entry.event is None:
        return entry.summary.removesuffix(FOR_A_ROLL)
    # The code of a step, or of what became of a request or a note, says it in a word or two.
    done = entry.event.partition(".")[2].replace("-", " ")
    return done if entry.kind in Entry.ROLL_KINDS else f"{done} by {entry.player}"


def _few(words: Iterable[str]) -> str:
    different = list(dict.fromkeys(words))
    return ", ".join(different[:_MOST_NAMED]) + ("…" if different[_MOST_NAMED:] else "")
