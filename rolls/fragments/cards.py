"""The card of a roll, a contest or a group roll."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from characters.templatetags.remembered import remembered
from rolls.models import Roll
from rolls.visibility.feed import SeenCard
from rolls.visibility.redacted import Audience, SeenRoll


def card(slug: str, roll: SeenRoll) -> SafeString:
    """One roll by itself, as the history shows it."""
    return drawn(slug, SeenCard(((roll,),)))


@lru_cache(maxsize=512)
def drawn(slug: str, card: SeenCard) -> SafeString:
    """Cached, since a roll's answer, its push and the next page load all want the same card."""
    rolls = card.rolls
    is_shared = len(rolls) > 1
    return format_html(
        '<article id="roll-{}" class="{}" data-at="{}" data-place>{}{}</article>',
        card.first.id,
        _classes(
            card=True,
            group_roll=card.is_group,
            contest=is_shared and not card.is_group,
            void=all(roll.void_reason for roll in rolls),
        ),
        _moment(card.first),
        remembered("rolls/_caption.html", title=card.title, tally=card.tally) if is_shared else "",
        mark_safe("".join(_rows(slug, card))),
    )


def _rows(slug: str, card: SeenCard) -> Iterator[SafeString]:
    """The viewer's own come first, so that later answers cannot move their controls."""
    for part in sorted(card.parts, key=lambda part: not _is_own(part)):
        is_brief = card.is_group and len(part) == 1 and not _needs_room(part[0])
        yield from (_row(slug, roll, is_own=_is_own(part), is_brief=is_brief) for roll in part)


def _is_own(part: Iterable[SeenRoll]) -> bool:
    return any(roll.is_own for roll in part)


def _needs_room(roll: SeenRoll) -> bool:
    """In a group, the others take only a die, a name and a mark."""
    is_undecided = roll.awaits or roll.state == Roll.State.OPEN or roll.may_be_tied
    has_more_to_say = roll.effects or roll.void_reason or len(roll.totals) > 1
    return bool(roll.is_own or has_more_to_say or (roll.for_gm and is_undecided))


@lru_cache(maxsize=512)
def _row(slug: str, roll: SeenRoll, *, is_own: bool, is_brief: bool) -> SafeString:
    if is_brief:
        content = render_to_string("rolls/_brief.html", {"slug": slug, "roll": roll})
    else:
        # Audiences mostly differ only in their controls, so the rest is rendered once for them all.
        read_only = replace(
            roll, audience=Audience.TABLE, is_mine=False, points_left=None, to_apply=None
        )
        content = remembered("rolls/_card.html", slug=slug, roll=read_only, notes=tuple(roll.notes))
        if roll.has_controls:
            content += render_to_string("rolls/_controls.html", {"slug": slug, "roll": roll})
    return format_html(
        '<div id="row-{}" class="{}" data-colour="{}" data-at="{}" data-by="{}" data-of="{}">'
        "{}</div>",
        roll.id,
        _classes(roll=True, mine=is_own, brief=is_brief, struck=bool(roll.void_reason)),
        roll.colour,
        _moment(roll),
        roll.seat_id,
        roll.character_id or "",
        content,
    )


def _classes(**applies: bool) -> str:
    return " ".join(name.replace("_", "-") for name in applies if applies[name])


def _moment(roll: SeenRoll) -> str:
    return f"{roll.rolled_at.timestamp():.6f}"
