"""A recap as Markdown, in which whatever people typed stays text."""

import re
from collections.abc import Iterator

from django.utils.dateformat import format as format_date

from characters.campaigns.models import Campaign
from rolls.models import PlaySession
from rolls.sessions.lines import Line, Name, Part, Words
from rolls.sessions.listing import sessions_to_choose
from rolls.sessions.recap import Recap
from rolls.visibility.evenings import the_table
from skills.rules.builds import counted

# Markup anywhere, then a list's marker, and then what would become a link or an emoji.
_MARKUP = re.compile(
    r"[\\`*_\[\]<>~|#&$]|^[-+=]|(?<=\d)[.)](?= \S)|:(?=\S)|(?<=\bwww)\.", re.IGNORECASE
)


def table_markdown(campaign: Campaign, session: PlaySession | None = None) -> str:
    """A session, by default the latest, as every player may see it. Empty if there is none."""
    table = the_table(campaign)
    session = session or next(iter(sessions_to_choose(table).values()), None)
    return as_markdown(Recap(table, session)) if session else ""


def as_markdown(recap: Recap, day: str = "") -> str:
    """`day` stands in for the session's date, which is otherwise given in UTC."""
    return "\n\n".join(_blocks(recap, day or format_date(recap.began, "j F Y"))) + "\n"


def _blocks(recap: Recap, day: str) -> Iterator[str]:
    yield f"# {escaped(recap.session.name)}"
    yield f"{day} · {counted(recap.rolls, 'roll')}"
    if recap.most_read:
        yield "This session is very long, so only its end is told."
    if recap.players:
        yield " · ".join(marked_up(line.words) for line in recap.players)
    for part in (recap.story, recap.spoils, recap.luck):
        yield from _part(part)
    if rows := recap.chart.rows:
        yield "## The party’s health"
        yield "\n".join(f"- **{escaped(row.member.name)}** {row.in_words}." for row in rows)
    yield from _part(recap.looks)


def _part(part: Part) -> Iterator[str]:
    if part.lines:
        yield f"## {part.title}"
        yield "\n".join(f"- {_line(line)}" for line in part.lines)
    if part.left_out:
        yield f"The history has {part.left_out:,} more."


def _line(line: Line) -> str:
    words = marked_up(line.words)
    if line.kind == "note":
        words = f"“{words}” — {escaped(line.aside)}"
    elif line.roll:
        words = f"{line.aside}: {words}"
    elif line.aside:
        words += f" ({line.aside})"
    return f"{words} (private)" if line.is_secret else words


def marked_up(words: Words) -> str:
    return "".join(f"**{escaped(w.text)}**" if isinstance(w, Name) else escaped(w) for w in words)


def escaped(typed: str) -> str:
    """No backslash stops a chat program from calling @everyone, but a zero-width space does."""
    return _MARKUP.sub(r"\\\g<0>", re.sub(r"\s+", " ", typed)).replace("@", "@\u200b")
