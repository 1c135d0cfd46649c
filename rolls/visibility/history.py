"""Who sees which entries of the history, and what a filter may go by."""

import json
from dataclasses import replace

from django.db.models import OuterRef, Q, Subquery

from characters.actions.undo import can_be_undone
from characters.campaigns.changes import Line
from characters.campaigns.models import Seat
from rolls.models import Entry, EntryQuerySet, Roll, Visibility
from rolls.visibility.redacted import VOID, Audience, SeenEntry, SeenRoll
from rolls.visibility.rolls import audience, seen, seen_by

SEAT_NAME = "{seat}"


def visible_entries(seat: Seat) -> EntryQuerySet:
    """An entry's text and number are the GM's alone: a player gets its summary and lines."""
    entries = seat.campaign.entries.all()
    if seat.is_gm:
        return entries
    public, private = Visibility.EVERYONE, Visibility.PRIVATE
    return entries.exclude(kind=Entry.Kind.TIE).filter(
        Q(public=True)
        | Q(witness=seat)
        | Q(kind__in=Entry.ROLL_KINDS, roll__visibility=public)
        | Q(kind__in=Entry.ROLL_KINDS, roll__visibility=private, roll__witness=seat)
        | Q(kind=Entry.Kind.ROLL, roll__witness=seat)
    )


def visible_kinds(seat: Seat) -> list[Entry.Kind]:
    """A request's entry lists everyone asked, NPCs too, and any secret difficulty."""
    secret = () if seat.is_gm else (Entry.Kind.REQUEST, Entry.Kind.TIE)
    return [kind for kind in Entry.Kind if kind not in (Entry.Kind.EFFECT, *secret)]


def known_to_be_by(seat: Seat, character_id: str, through: str = "") -> Q:
    """Showing an NPC does not say which of the earlier unnamed rolls were theirs."""
    theirs = Q(character=character_id)
    return theirs if seat.is_gm else theirs & ~Q(**{f"{through}unnamed": True})


def known_to_stand_as(seat: Seat, standing: str) -> Q:
    """The rolls whose SeenRoll has this `standing`."""
    if standing == VOID:
        return Q(void_reason__gt="")
    stands = Q(outcome=standing, void_reason="")
    if seat.is_gm:
        return stands
    return stands & Q(state=Roll.State.DECLARED) & ~Q(visibility=Visibility.GM)


def readable(seat: Seat, entries: EntryQuerySet) -> EntryQuerySet:
    """Fetch with each entry all that `seen_entry` needs."""
    undoings = visible_entries(seat).filter(undoes=OuterRef("number"))
    related = ("seat", "character", "roll__character", "roll__seat", "roll__opponent")
    return entries.select_related(*related).annotate(undoing=Subquery(undoings.values("text")[:1]))


def seen_entry(seat: Seat, entry: Entry, names: dict[int, str]) -> SeenEntry:
    """One of `visible_entries`, fetched by `readable`. `names` are those of the seats."""
    record, undoing = entry.record, getattr(entry, "undoing", None)
    data, summary = record.get("data", {}), record["summary"]
    # Only a summary that holds none of a user's text comes with a seat.
    if data.get("seat"):
        summary = summary.replace(SEAT_NAME, names.get(data["seat"], "someone"))
    roll = _roll_at_the_time(seat, entry)
    is_step = entry.kind in Entry.ROLL_KINDS
    return SeenEntry(
        at=entry.at,
        kind=entry.kind,
        player=entry.seat.name,
        summary=summary,
        character=entry.character.name if entry.character and not is_step else "",
        roll=roll,
        lines=tuple(Line(*line) for line in record.get("lines", ())),
        reason=roll.void_reason if roll and is_step else data.get("reason", ""),
        undone=json.loads(undoing)["data"].get("reason", "its roll is void") if undoing else "",
        number=entry.number if seat.is_gm else None,
        can_be_undone=seat.is_gm and not undoing and can_be_undone(data),
        is_read_by_player=entry.witness_id is not None,
    )


def _roll_at_the_time(seat: Seat, entry: Entry) -> SeenRoll | None:
    """Who may see it is decided by the roll as it is now, so a reveal opens its whole past."""
    now = entry.roll
    if now is None or (by := audience(seat, now)) is None:
        return None
    then = Roll(**entry.record.get("roll") or now.snapshot(), rolled_at=now.rolled_at)
    then.seat, then.opponent, then.unnamed = now.seat, now.opponent, now.unnamed
    # With no sheet at hand it offers no Skill Point, which a roll of the past must not.
    Roll.character.field.set_cached_value(then, None)
    return seen(then, by)


def other_side(seat: Seat, roll: Roll) -> SeenRoll | None:
    """Whom a blind roll was set against is part of its secret, from either end."""
    other = roll.opponent
    if other is None or Audience.BLIND in (audience(seat, roll), audience(seat, other)):
        return None
    return seen_by(seat, other)


def request_behind(seat: Seat, roll: Roll) -> SeenEntry | None:
    """A player learns who asked and when. The terms are on their roll, as far as they may know."""
    if roll.request is None:
        return None
    requests = seat.campaign.entries.beside_rolls().filter(kind=Entry.Kind.REQUEST)
    since = requests.filter(at__range=(roll.request.made_at, roll.rolled_at)).order_by("at")
    entry = since.filter(text__contains=roll.request.pk).select_related("seat").first()
    if entry is None:
        return None
    asked = seen_entry(seat, entry, {})
    return asked if seat.is_gm else replace(asked, summary="asked for this roll", lines=())
