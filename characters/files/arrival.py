"""Bringing in a character from a file, under the rules that a typed sheet meets."""

from django import forms

from characters.actions.creation import admit
from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from characters.changes.cells import choices_of
from characters.changes.edits import edit_sheet
from characters.changes.operations import LeaveMark, Rewrite
from characters.fields import (
    LARGEST_NPC_NUMBER,
    feat_fields,
    name_field,
    number_field,
    read,
    sheet_fields,
)
from characters.files.choices import remake
from characters.files.documents import GM_ONLY, TYPED, well_shaped
from characters.files.items import read_items, read_listed
from characters.files.losses import Losses, fit, fit_choices, unreadable
from characters.models import Character, Mark
from characters.sheets import AnySheet
from characters.systems import sheet_of
from characters.visibility import known_characters
from config.forms import LineField
from skills.catalogues import catalogue_of
from skills.files.shapes import Document
from skills.files.transfer import Faults
from skills.rules.builds import Choice
from skills.rules.catalogue import ATTRIBUTES, MOST_HEALTH
from skills.rules.names import name_key
from skills.rules.refusal import Refusal
from skills.rules.resolver import SYSTEMS

_REQUIRED = ("system", "name", "level", "attributes", "choices")


def possible_players(seat: Seat) -> list[Seat]:
    """The other seats that this one may import a character for."""
    others = seat.campaign.seats.filter(user__isnull=False).exclude(pk=seat.pk)
    return list(others) if seat.is_gm else []


def import_character(
    seat: Seat,
    document: object,
    *,
    player: str = "",
    leave_out: bool = False,
    accept_losses: bool = False,
) -> Character:
    """Always a new character. `player` is a seat's id; `leave_out` drops what needs a GM, and
    `accept_losses` what this table's ruleset has no place for.
    """
    file = well_shaped(document)
    _check_essentials(file, seat.campaign.ruleset.system)
    if not seat.is_gm:
        file = _for_a_player(file, leave_out=leave_out)
    with writing(seat.campaign_id):
        losses = fit(file, catalogue_of(seat.campaign.ruleset))
        character = _character(seat, file, _owner(seat, file, player))
        losses += _choose(seat, character, file, trim=leave_out)
        sheet = sheet_of(character)
        items = read_items(sheet, file["items"])
        marks = _marks(seat, sheet, file.get("marks", []))
        # The owner reads the record of the arrival, so the GM's secrets follow as an edit.
        gm_notes, character.gm_notes = character.gm_notes, ""
        admit(seat, character, [*items, *(mark for mark in marks if not mark.held)], Event.IMPORTED)
        if file.get("ruleset") != seat.campaign.ruleset.name:
            losses += unreadable(sheet_of(character))
        if losses and not accept_losses:
            raise Losses(losses)
        notes = [Rewrite("gm_notes", "", gm_notes)] if gm_notes else []
        held = [LeaveMark.of(mark) for mark in marks if mark.held]
        edit_sheet(seat, sheet_of(character), *notes, *held, event=Event.SECRETS_IMPORTED)
    return character


def _check_essentials(file: Document, system: str) -> None:
    absent = [name for name in _REQUIRED if name not in file]
    absent += [name for name in ATTRIBUTES if name not in file.get("attributes", ATTRIBUTES)]
    if absent:
        raise Refusal(f"The file does not give the character's {', '.join(absent)}.")
    if file["system"] != system:
        theirs = SYSTEMS.get(file["system"], f"“{file['system'][:40]}”")
        raise Refusal(f"That character is for {theirs}, and this table plays {SYSTEMS[system]}.")


def _for_a_player(file: Document, *, leave_out: bool) -> Document:
    """A file can be edited, so it gives a player nothing that they could not enter by hand."""
    if file.get("npc"):
        raise Refusal("That file holds an NPC. Only the GM can import one.")
    marks = file.get("marks", [])
    allowed = {name: value for name, value in file.items() if name not in GM_ONLY} | {
        "granted_points": 0,
        "choices": [choice for choice in file["choices"] if not choice.get("granted")],
        "marks": [m for m in marks if not m.get("held") and m.get("kind") != Mark.Kind.SURPRISED],
    }
    reserved = {
        "points granted by a GM": file.get("granted_points"),
        "ranks, categories or skills granted by a GM": allowed["choices"] != file["choices"],
        "a GM's notes": file.get("gm_notes"),
        "a surprise, or the held result of a blind roll": allowed["marks"] != marks,
    }
    if any(reserved.values()) and not leave_out:
        found = "; ".join(what for what, present in reserved.items() if present)
        raise Refusal(
            f"That file has what only the GM can bring in: {found}. "
            "Ask the GM to import it for you, or choose to leave that out."
        )
    return allowed


def _owner(seat: Seat, file: Document, player: str) -> Seat | None:
    if not player:
        return None if file.get("npc") else seat
    if file.get("npc"):
        raise Refusal("That file holds an NPC, and an NPC stays with the GM.")
    for other in possible_players(seat):
        if str(other.pk) == player:
            return other
    raise Refusal("You cannot import a character for that seat. Choose from the list.")


def _character(seat: Seat, file: Document, owner: Seat | None) -> Character:
    character = Character(
        campaign=seat.campaign,
        owner=owner,
        finished=owner is None or file.get("finished", True),
    )
    values = file | file["attributes"]
    for name in (*TYPED, *ATTRIBUTES, "notes", *GM_ONLY):
        current = getattr(character, name)
        value = values.get(name, current)
        # What a new sheet starts with stands, even where it could not be typed.
        if value != current or name == "name":
            setattr(character, name, read(sheet_fields(sheet_of(character))[name], name, value))
    _fill_pools(character, file["pools"])
    character.stats = read_listed(file["stats"], number_field(-MOST_HEALTH, MOST_HEALTH), "stats")
    return character


def _choose(seat: Seat, character: Character, file: Document, *, trim: bool) -> list[str]:
    """Give the character the file's choices, and say which of them are lost."""
    choices = [_choice(entry, f"choices[{i}]") for i, entry in enumerate(file["choices"])]
    empty = sheet_of(character).build
    choices, losses = fit_choices(empty, choices, by_gm=seat.is_gm)
    build = remake(empty, choices, by_gm=seat.is_gm)
    if losses and character.finished and (missing := build.missing()):
        character.finished = False
        losses.append(f"{character.name} arrives as a draft, and needs {' and '.join(missing)}.")
    faults = [] if seat.is_gm else build.problems()
    if character.finished:
        faults += [f"A finished character needs {what}." for what in build.missing()]
    if faults:
        raise Faults([f"{character.name} is against this table's rules.", *faults])
    character.choices = choices_of(build)
    spent = file.get("points_spent", 0)
    spent = min(spent, build.max_points) if trim or losses else spent
    character.points_spent = read(number_field(0, build.max_points), "points_spent", spent)
    return losses


def _fill_pools(character: Character, entries: list[Document]) -> None:
    sheet = sheet_of(character)
    fields, starts = sheet_fields(sheet), {pool.key: pool.maximum for pool in sheet.pools}
    for i, entry in enumerate(entries):
        key, value, most = entry.get("key", ""), entry.get("value"), entry.get("maximum")
        if not key:
            raise Refusal(f"pools[{i}] has no “key”.")
        if key in character.pools:
            raise Refusal(f"pools[{i}]: “{key}” is listed twice.")
        # A retired pool has no field, and its numbers are kept in case it returns.
        field = fields.get(f"max-{key}", number_field(0, MOST_HEALTH))
        place, start = f"pools[{i}] ({key})", starts.get(key, sheet.catalogue.pools[key].start)
        most = read(field, f"{place}, maximum", start if most is None else most)
        value = read(number_field(0, most), f"{place}, value", most if value is None else value)
        character.set_pool(key, value, most)


def _read_all(fields: dict[str, forms.Field], entry: Document, place: str) -> Document:
    return {name: read(field, f"{place}.{name}", entry.get(name)) for name, field in fields.items()}


def _choice(entry: Document, place: str) -> Choice:
    fields: dict[str, forms.Field] = {
        "kind": name_field(),
        "level": number_field(1, LARGEST_NPC_NUMBER),
        "amount": number_field(0, MOST_HEALTH),
        **feat_fields(),
    }
    return Choice(**entry | _read_all(fields, {"level": 1, "amount": 0} | entry, place))


def _marks(seat: Seat, sheet: AnySheet, entries: list[Document]) -> list[Mark]:
    fields: dict[str, forms.Field] = {
        "kind": forms.ChoiceField(choices=Mark.Kind),
        "skill": LineField(),
        "name": name_field(80),
        "level": number_field(0, LARGEST_NPC_NUMBER),
        "held": forms.BooleanField(required=False),
    }
    present = {name_key(other.name): other.pk for other in known_characters(seat).in_play()}
    marks = []
    for i, entry in enumerate(entries):
        mark = Mark(**_read_all(fields, {"level": 0} | entry, f"marks[{i}]"))
        mark.subject = sheet.character.pk if entry.get("own") else name_key(mark.name)
        if mark.kind == Mark.Kind.SURPRISED:
            mark.subject = present.get(mark.subject, mark.subject)
        marks.append(mark)
    return marks
