"""Bringing a character to the table, and passing one to another player."""

from collections.abc import Sequence

from django.shortcuts import get_object_or_404
from django.utils.text import get_text_list

from characters.campaigns.access import require_gm
from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from characters.changes.cells import Values
from characters.changes.edits import Edit, edit_sheet, editing
from characters.changes.operations import Choose, Put
from characters.fields import name_field, read
from characters.ids import random_id
from characters.models import NAME_LENGTH, Character, Colour, Item, Mark
from characters.systems import sheet_of
from characters.visibility import open_character
from config.names import first_free
from skills.rules.builds import name_of
from skills.rules.refusal import Refusal

MOST_CHARACTERS = 100
MOST_NPCS = 2000


def admit(seat: Seat, character: Character, rows: list[Item | Mark], event: Event) -> Character:
    """Save a new character with its rows, and record all that it arrived with."""
    edit = Edit(seat)
    edit.save(event, arrived=arrive(edit, character, rows))
    return character


def arrive(edit: Edit, character: Character, rows: Sequence[Item | Mark]) -> Values:
    """One of several who come in one edit. Returns the cells that it arrived with."""
    seat = edit.seat
    most = MOST_NPCS if character.is_npc else MOST_CHARACTERS
    if seat.campaign.characters.active().filter(owner=character.owner).count() >= most:
        raise Refusal(f"You already have {most} characters here. Retire one first.")
    character.campaign = seat.campaign
    if not (character.is_npc or character.colour):
        character.colour = _least_used_colour(seat)
    # Stored now, so that a later change to what a pool starts at leaves this sheet alone.
    for pool in sheet_of(character).pools:
        character.set_pool(pool.key, pool.value, pool.maximum)
    character.save(force_insert=True)
    for position, row in enumerate(rows, start=1):
        row.pk, row.character, row.position = random_id(), character, position
        row.save(force_insert=True)
    arrival = edit.of(character)
    arrival.is_told = arrival.is_named = True
    return arrival.after.values


def _least_used_colour(seat: Seat) -> str:
    """NPCs are not counted, or the choice could tell of a hidden one."""
    played = seat.campaign.characters.active().of_players()
    return min(Colour.values, key=list(played.values_list("colour", flat=True)).count)


def create_character(seat: Seat, name: str, *, npc: bool = False) -> Character:
    """A player's character starts as a draft. An NPC needs only a name."""
    if npc:
        require_gm(seat)
    character = Character(
        name=read(name_field(), "Name", name),
        owner=None if npc else seat,
        finished=npc,
    )
    with writing(seat.campaign_id):
        return admit(seat, character, [], Event.CREATED)


def finish(seat: Seat, character_id: str, ticked: Sequence[str] = ()) -> Character:
    """`ticked` are skills marked for a trade that is not yet made, and could not be later."""
    with editing(seat, character_id) as sheet:
        if sheet.character.finished:
            return sheet.character
        if ticked:
            names = get_text_list([name_of(sheet.catalogue.skills, key) for key in ticked], "and")
            raise Refusal(
                f"You have ticked {names} for a trade, which cannot be made once you finish. "
                "Press Trade first, or clear the ticks."
            )
        build = sheet.build.at_level(sheet.character.level)
        if missing := build.missing():
            raise Refusal(f"Choose {' and '.join(missing)} first.")
        if problems := build.problems():
            raise Refusal(" ".join(problems))
        choosing = Choose.to_reach(sheet.build, build)
        return edit_sheet(seat, sheet, *choosing, Put("finished", True), event=Event.FINISHED)


def duplicate_npc(seat: Seat, character_id: str) -> Character:
    """A copy at full strength, numbered after the original: Guard, Guard 2, Guard 3."""
    require_gm(seat)
    with writing(seat.campaign_id):
        original = open_character(seat, character_id)
        if not original.is_npc:
            raise Refusal("Only an NPC can be duplicated.")
        stem = original.name.rstrip("0123456789").rstrip()[: NAME_LENGTH - 5]
        taken = {stem, *seat.campaign.characters.values_list("name", flat=True)}
        fresh = {
            "id": random_id(),
            "name": first_free(stem, taken, " " if stem else ""),
            "pools": {key: [most, most] for key, (_, most) in original.pools.items()},
            "points_spent": 0,
            "retired": False,
        }
        items = list(original.items.all())
        for item in items:
            if (item.is_health or item.kind == Item.Kind.ABILITY) and item.maximum is not None:
                item.value = item.maximum
        rows: list[Item | Mark] = [*items, *original.marks.filter(kind=Mark.Kind.KNOWN)]
        copy = Character(**seat.campaign.characters.values().get(pk=original.pk) | fresh)
        return admit(seat, copy, rows, Event.CREATED)


def pass_character(seat: Seat, character_id: str, to: int | None, *, for_good: bool) -> Character:
    """Lend a character to another seat, hand it over, or (with no seat) end a loan."""
    with editing(seat, character_id) as sheet:
        character = sheet.character
        if character.is_npc:
            raise Refusal("An NPC stays with the GM.")
        if seat.pk != character.owner_id and (to is not None or for_good):
            require_gm(seat)
        seats = seat.campaign.seats.filter(user__isnull=False)
        other = None if to is None else get_object_or_404(seats, pk=to)
        if other is None or other.pk == character.owner_id:
            event, seats_now = Event.LOAN_ENDED, dict[str, int | None](borrower=None)
        elif for_good:
            event, seats_now = Event.HANDED_OVER, {"owner": to, "borrower": None}
        else:
            event, seats_now = Event.LENT, {"borrower": to}
        now = {"owner": character.owner_id, "borrower": character.borrower_id}
        operations = (Put(cell, pk) for cell, pk in seats_now.items() if pk != now[cell])
        return edit_sheet(seat, sheet, *operations, event=event, **({"seat": to} if to else {}))
