"""The card of a roll, a contest, a group roll or a request."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from characters.templatetags.remembered import remembered
from rolls.models import Outcome, Roll
from rolls.visibility.answers import SeenRequest
from rolls.visibility.redacted import Audience, SeenRoll
from rolls.visibility.seen_cards import SeenCard

_MOST_MISSES_IN_VIEW = 4
_CROWD = 9  # With this many on one card, only a roll that needs a decision is drawn in full.


def card(slug: str, roll: SeenRoll) -> SafeString:
    """One roll by itself, as the history shows it."""
    return drawn(slug, SeenCard(((roll,),)))


@lru_cache(maxsize=512)
def drawn(slug: str, card: SeenCard) -> SafeString:
    """Cached, since a roll's answer, its push and the next page load all want the same card."""
    rolls, rows = card.rolls, _volley if card.is_volley else _answers if card.request else _rows
    is_shared = len(rolls) > 1 or card.is_group
    context = {"slug": slug, "card": card, "request": card.request, "at": _moment(card.first)}
    return format_html(
        '<article id="roll-{}" class="{}" data-at="{}" data-place>{}{}{}</article>',
        card.first.id,
        _classes(
            card=True,
            group_roll=card.is_group,
            request=bool(card.request),
            volley=card.is_volley,
            contest=is_shared and not card.is_group,
            void=bool(rolls) and all(roll.void_reason for roll in rolls),
        ),
        context["at"],
        render_to_string("rolls/_caption.html", context) if is_shared else "",
        mark_safe("".join(rows(slug, card))),
        render_to_string("rolls/_request_controls.html", context) if card.request else "",
    )


def _rows(slug: str, card: SeenCard) -> Iterator[SafeString]:
    """The viewer's own come first, so that later answers cannot move their controls."""
    for part in sorted(card.parts, key=lambda part: not _is_own(part)):
        yield from _part(slug, card, part)


def _part(slug: str, card: SeenCard, part: tuple[SeenRoll, ...]) -> Iterator[SafeString]:
    is_brief = len(card.parts) > 1 and len(part) == 1 and not _needs_room(part[0], len(card.parts))
    for roll in part:
        yield _row(slug, roll, "brief" if is_brief else "", card.notes, is_own=_is_own(part))


def _answers(slug: str, card: SeenCard) -> Iterator[SafeString]:
    """While any are due, each player has a line of one height, so that no button moves."""
    request = card.request
    assert isinstance(request, SeenRequest)
    parts = {part[0].id: part for part in card.parts}
    for answer in request.answers:
        part = parts.get(answer.roll_id or "")
        if part is None:
            yield remembered(
                "rolls/_unrolled.html", slug=slug, answer=answer, needs_more=request.needs_more
            )
        elif request.due and not answer.is_npc:
            yield from (_row(slug, roll, "brief lined", card.notes) for roll in part[:1])
        else:
            yield from _part(slug, card, part)


def _volley(slug: str, card: SeenCard) -> Iterator[SafeString]:
    """The hits have a line each, with those on a player's own character first."""
    misses = [roll for roll in card.rolls if roll.standing == Outcome.FAILURE]
    others = (roll for roll in card.rolls if roll.standing != Outcome.FAILURE)
    for roll in sorted(others, key=lambda roll: not roll.waits_on_viewer):
        is_hit = roll.standing == Outcome.SUCCESS or (roll.aim.name and not roll.standing)
        yield _row(slug, roll, "hit" if is_hit else "", card.notes)
    if len(misses) > _MOST_MISSES_IN_VIEW:
        yield format_html("<details><summary>{} missed</summary></details>", len(misses))
    yield from (_row(slug, roll, "brief", card.notes) for roll in misses)


def _is_own(part: Iterable[SeenRoll]) -> bool:
    return any(roll.is_own for roll in part)


def _needs_room(roll: SeenRoll, among: int) -> bool:
    """In a group, the others take only a die, a name and a mark."""
    is_undecided = roll.awaits or roll.state == Roll.State.OPEN or roll.may_be_tied
    has_more_to_say = roll.void_reason or (among < _CROWD and (roll.effects or roll.totals[1:]))
    return bool(roll.is_own or has_more_to_say or (roll.for_gm and is_undecided))


@lru_cache(maxsize=512)
def _row(
    slug: str, roll: SeenRoll, shape: str, said: tuple[str, ...] = (), *, is_own: bool = False
) -> SafeString:
    """With no `shape` it is drawn in full. `said` are the notes that the caption has."""
    if shape:
        notes = [note for note in roll.notes if note not in said]
        template = "rolls/_hit.html" if shape == "hit" else "rolls/_brief.html"
        context = {"slug": slug, "roll": roll, "notes": notes, "mark_alone": shape == "brief"}
        content = render_to_string(template, context)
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
        f"{_classes(roll=True, mine=is_own, struck=bool(roll.void_reason))} {shape}".strip(),
        roll.colour,
        _moment(roll),
        roll.seat_id,
        roll.character_id or "",
        content,
    )


def _classes(**applies: bool) -> str:
    return " ".join(name.replace("_", "-") for name in applies if applies[name])


def _moment(first: SeenRoll | SeenRequest) -> str:
    return f"{first.at.timestamp():.6f}"
