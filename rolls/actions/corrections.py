"""Voiding a roll and undoing a change. Each corrects the history by adding to it."""

from datetime import datetime

from django.db.models import Exists, OuterRef, Q
from django.shortcuts import get_object_or_404

from characters.actions.numbering import tell_apart
from characters.campaigns.access import require_gm
from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from characters.changes.cells import is_secret
from characters.changes.operations import Damage, Heal, read_operations
from characters.fields import GM_FIELDS
from characters.models import Character
from characters.visibility import keep_names_hidden, open_character
from rolls.actions.rulings import standing_roll
from rolls.clock.spending import give_time_back
from rolls.effects import effect_of
from rolls.history.chain import record_roll
from rolls.history.striking import strike
from rolls.models import Entry, EntryQuerySet, Roll, Visibility
from rolls.play.settling import both_sides
from rolls.said import Said
from rolls.visibility import visible_rolls
from skills.rules.refusal import Refusal

LAST_SLIPS = 20
_UNDONE_AS = {
    Event.REST: Event.REST_UNDONE,
    Event.ENCOUNTER: Event.ENCOUNTER_UNDONE,
    Event.AWARDED: Event.AWARD_UNDONE,
}


def void(seat: Seat, roll_id: str, reason: str) -> Roll:
    """Strike a roll out, with both sides if it was opposed, and all that it changed."""
    if not reason:
        raise Refusal("Say why the roll is void. The reason stays in the history.")
    with writing(seat.campaign_id):
        roll = standing_roll(seat, roll_id)
        if roll.is_read_by_players:
            keep_names_hidden(seat, reason)
        for side in both_sides(seat, roll):
            # The other side may have readers whom the GM was not writing for.
            has_no_more_readers = side is roll or roll.visibility == Visibility.EVERYONE
            side.void_reason = reason if has_no_more_readers else "The GM voided the contest"
            side.awaits = ""
            if side.state == Roll.State.OPEN:
                side.state = Roll.State.SETTLED
            record_roll(seat, side, Event.VOIDED)
            standing = _not_undone(Entry.objects.filter(roll=side))
            if changes := [entry for entry in standing if entry.record.has_operations]:
                strike(seat, changes, Event.UNDONE, roll_id=side.pk)
            effect_of(side.aim).when_void(seat, side)
            give_time_back(seat, side)
    return roll


def undo(seat: Seat, number: int, reason: str) -> Entry:
    require_gm(seat)
    if not reason:
        raise Refusal("Say why the change is undone. The reason stays in the history.")
    with writing(seat.campaign_id):
        entry = get_object_or_404(seat.campaign.entries, number=number)
        record, roll = entry.record, entry.roll
        if not record.can_be_undone:
            raise Refusal("That entry cannot be undone.")
        if (roll and roll.is_void) or not _not_undone(Entry.objects.filter(pk=entry.pk)).exists():
            raise Refusal("That change has already been undone.")
        if entry.public or any(record.witnesses.values()):
            keep_names_hidden(seat, reason)
        _take_back(seat, entry, reason=reason)
    return entry


def _take_back(seat: Seat, entry: Entry, **facts: str) -> None:
    record, roll = entry.record, entry.roll
    event = _UNDONE_AS.get(record.event or Event.EDITED, Event.UNDONE)
    if entry.public:
        facts["made_at"] = entry.at.isoformat()
    strike(seat, [entry], event, undoes=entry.number, roll_id=entry.roll_id, **facts)
    if record.event == Event.MONSTERS_CLEARED:
        tell_apart(seat, record.witnesses)
    if roll and roll.stored_effects and record.event == Event.AFFECTED:
        # Damage that was applied to several sheets stays on the card for the others.
        applied = (each for each in roll.stored_effects if isinstance(each, dict))
        others = [e for e in applied if e.get("target") not in (None, *record.witnesses)]
        roll.stored_effects = others or Said.UNDONE.of()
        record_roll(seat, roll, Event.EFFECT_UNDONE)


def slips(seat: Seat, character: Character) -> list[Entry]:
    """This seat's last changes to a sheet that it may open, which it may take back unasked."""
    mentions = character.mentions.order_by("-number").filter(entry__kind=Entry.Kind.SHEET)
    by_hand = Q(entry__roll=None) | Q(entry__event=Event.AFFECTED, entry__roll__void_reason="")
    own = mentions.filter(by_hand, entry__seat=seat, entry__undoes=None)
    latest = Entry.objects.filter(pk__in=[*own.values_list("entry", flat=True)[:LAST_SLIPS]])
    entries = sorted(_not_undone(latest).select_related("seat"), key=lambda entry: -entry.number)
    # What the GM keeps from the player must make no difference that they could notice.
    rolls = visible_rolls(seat).filter(character=character).order_by("-number")
    is_final = Q(entry__roll__isnull=False, witness__isnull=False) | Q(entry__event=Event.FINISHED)
    effects = mentions.filter(is_final)
    rolled = max(rows.values_list("number", flat=True).first() or 0 for rows in (rolls, effects))
    return [
        entry
        for entry in entries
        if _is_a_slip(entry, character, is_rolled_with=entry.number < rolled)
        and (seat.is_gm or _is_a_players(entry, is_latest=entry is entries[0]))
    ]


def _is_a_slip(entry: Entry, character: Character, *, is_rolled_with: bool) -> bool:
    """A roll may rest on a level, a choice or a lifted limit, so only the GM then undoes those."""
    sheet = entry.record.sheets[0]
    is_relied_on = is_rolled_with and any(
        cell in ("level", "choices") or cell.startswith("mark-")
        for cell in sheet["changed"]
        if not is_secret(cell, *sheet["changed"][cell])
    )
    # Of all that a roll can do, only what someone applied from its card is their own doing.
    operations = read_operations(sheet["operations"])
    if entry.roll_id and not any(isinstance(each, Damage | Heal) for each in operations):
        return False
    is_of_this_sheet = sheet["character"] == character.pk and sheet["changed"]
    return bool(entry.record.can_be_undone and is_of_this_sheet and not is_relied_on)


def _is_a_players(entry: Entry, *, is_latest: bool) -> bool:
    """They may once have been a GM. And whatever they did with a level must be undone before it."""
    changed = entry.record.sheets[0]["changed"]
    needs_gm = changed.keys() & GM_FIELDS or entry.event == Event.LEVEL_TAKEN_BACK
    return not needs_gm and (is_latest or "level" not in changed)


def undo_slip(seat: Seat, character_id: str, made_at: datetime) -> Entry:
    """Returns the entry of the undoing."""
    with writing(seat.campaign_id):
        character = open_character(seat, character_id)
        entry = next((each for each in slips(seat, character) if each.at == made_at), None)
        if entry is None:
            raise Refusal("That is undone already, or play has moved on. The GM can still undo it.")
        _take_back(seat, entry)
        return seat.campaign.entries.get(undoes=entry.number)


def _not_undone(entries: EntryQuerySet) -> EntryQuerySet:
    undoings = Entry.objects.filter(campaign=OuterRef("campaign"), undoes=OuterRef("number"))
    return entries.filter(~Exists(undoings))
