"""Who sees which entries of the history, and what a filter may go by."""

from dataclasses import replace
from typing import Any

from django.db.models import Exists, OuterRef, Q, Subquery

from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.changes.cells import is_secret
from rolls.history.records import Record
from rolls.history.words import Wording, typed_in
from rolls.models import Entry, EntryQuerySet, Mention, Roll, Visibility
from rolls.visibility.entries import SeenEntry
from rolls.visibility.redacted import VOID, SeenRoll
from rolls.visibility.rolls import audience, may_pair, seen, seen_by

NOTE_AUDIENCES: dict[str, str] = {
    Visibility.PRIVATE: "the writer and the GM",
    Visibility.GM: "GM only",
}


def visible_entries(seat: Seat) -> EntryQuerySet:
    """An entry's text and number are the GM's alone: a player gets its words."""
    untold = (Event.UNCHANGED, Event.TURN_PASSED, Event.ROLLED_TOGETHER)
    entries = seat.campaign.entries.exclude(kind=Entry.Kind.EFFECT).exclude(event__in=untold)
    if seat.is_gm:
        return entries
    public, private = Visibility.EVERYONE, Visibility.PRIVATE
    own_note = Entry.objects.filter(campaign=seat.campaign_id, number=OuterRef("undoes"), seat=seat)
    return entries.exclude(kind=Entry.Kind.TIE).filter(
        Q(public=True)
        | Q(kind=Entry.Kind.NOTE, seat=seat)
        | Q(Q(event=Event.NOTE_WITHDRAWN), Exists(own_note))
        | Exists(Mention.objects.filter(entry=OuterRef("pk"), witness=seat))
        | Q(kind__in=Entry.ROLL_KINDS, roll__visibility=public)
        | Q(kind__in=Entry.ROLL_KINDS, roll__visibility=private, roll__witness=seat)
        | Q(kind=Entry.Kind.ROLL, roll__witness=seat)
    )


def visible_kinds(seat: Seat) -> list[Entry.Kind]:
    """A request's entry lists everyone asked, NPCs too, and any secret difficulty."""
    secret = () if seat.is_gm else (Entry.Kind.REQUEST, Entry.Kind.TIE, Entry.Kind.CLOCK)
    return [kind for kind in Entry.Kind if kind not in (Entry.Kind.EFFECT, *secret)]


def known_to_be_by(seat: Seat, character_id: str) -> Q:
    """Showing an NPC does not say which of the earlier unnamed rolls were theirs."""
    return Q(character=character_id) & (Q() if seat.is_gm else Q(unnamed=False))


def known_to_concern(seat: Seat, character_id: str) -> Q:
    """An entry that a player may read can also have changed sheets that they may not."""
    is_known = Q(mentions__witness=seat) | Q(kind__in=Entry.ROLL_KINDS, roll__unnamed=False)
    return Q(mentions__character=character_id) & (Q() if seat.is_gm else is_known)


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
    related = ("seat", "roll__character", "roll__seat", "roll__opponent")
    return entries.select_related(*related).annotate(undoing=Subquery(undoings.values("text")[:1]))


def seen_entry(seat: Seat, entry: Entry, wording: Wording, only: str = "") -> SeenEntry:
    """One of `visible_entries`, fetched by `readable`.

    With `only`, it is instead what the entry did to that one sheet, which the seat may open.
    """
    record, roll = entry.record, _roll_at_the_time(seat, entry)
    sheets = [
        sheet if seat.is_gm else _without_secrets(sheet)
        for sheet in record.sheets
        if (sheet["character"] == only if only else seat.is_gm or sheet["witness"] == seat.pk)
    ]
    summary, character, lines = wording.of(record, sheets)
    is_void = bool(entry.roll and entry.roll.is_void)
    undone = why_undone(record, getattr(entry, "undoing", None), is_void=is_void)
    is_step = roll and entry.kind in Entry.ROLL_KINDS
    visibility = record.facts["visibility"] if entry.event == Event.NOTED else ""
    return SeenEntry(
        at=entry.at,
        kind=entry.kind,
        event=record.event,
        player=entry.seat.name,
        summary=summary,
        headline=wording.headline(record),
        text=typed_in(record),
        visibility=visibility,
        audience=NOTE_AUDIENCES.get(visibility, ""),
        character=character,
        character_id=sheets[0]["character"] if character else "",
        colour=wording.colour(sheets[0]["character"]) if character else "",
        roll=roll,
        lines=lines,
        reason=roll.void_reason if roll and is_step else record.facts.get("reason", ""),
        undone=undone,
        undoes=record.facts.get("made_at", ""),
        number=entry.number if seat.is_gm else None,
        can_be_undone=seat.is_gm and not undone and record.can_be_undone,
        can_be_withdrawn=not undone and may_withdraw(seat, entry),
        readers=_readers(entry) if seat.is_gm else "",
    )


def may_withdraw(seat: Seat, entry: Entry) -> bool:
    return entry.event == Event.NOTED and (seat.is_gm or entry.seat_id == seat.pk)


def _without_secrets(sheet: dict[str, Any]) -> dict[str, Any]:
    changed = sheet["changed"].items()
    return sheet | {"changed": {c: values for c, values in changed if not is_secret(c, *values)}}


def why_undone(record: Record, undoing: str | None, *, is_void: bool) -> str:
    """`undoing` is the text of the entry that undid this one, if any did."""
    if undoing and record.event == Event.NOTED:
        return "withdrawn"
    reason = undoing and Record.read(undoing).facts.get("reason")
    if is_void and record.has_operations:
        return reason or "its roll is void"
    return reason or "a slip" if undoing else ""


def _readers(entry: Entry) -> str:
    if entry.public:
        return "Everyone"
    return "The character’s player" if any(entry.record.witnesses.values()) else "No player"


def _roll_at_the_time(seat: Seat, entry: Entry) -> SeenRoll | None:
    """Who may see it is decided by the roll as it is now, so a reveal opens its whole past."""
    now = entry.roll
    if now is None or (by := audience(seat, now)) is None:
        return None
    then = Roll.from_facts(entry.record.roll or now.facts(), id=now.pk, rolled_at=now.rolled_at)
    then.seat, then.opponent = now.seat, now.opponent
    then.unnamed, then.character_name = now.unnamed, now.character_name
    # With no sheet at hand it offers no Skill Point, which a roll of the past must not.
    Roll.character.field.set_cached_value(then, None)
    return seen(then, by)


def other_side(seat: Seat, roll: Roll) -> SeenRoll | None:
    other = roll.opponent
    return seen_by(seat, other) if other and may_pair(seat, roll, other) else None


def request_behind(seat: Seat, roll: Roll) -> SeenEntry | None:
    """A player learns who asked and when. The terms are on their roll, as far as they may know."""
    if roll.request is None:
        return None
    entry = seat.campaign.entries.select_related("seat").get(number=roll.request.number)
    if entry.event == Event.ROLLED_TOGETHER:
        return None
    asked = seen_entry(seat, entry, Wording(seat.campaign))
    return asked if seat.is_gm else replace(asked, summary="asked for this roll", lines=())
