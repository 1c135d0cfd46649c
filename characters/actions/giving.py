"""Handing gear from one character to another, as one entry on both sheets."""

from copy import copy

from django.db.models import Q

from characters.actions.items import find_item
from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.changes.cells import cell_of
from characters.changes.edits import Edit, editing
from characters.changes.operations import Give
from characters.ids import random_id
from characters.kit.adding import placed
from characters.kit.words import typed_words
from characters.models import Character, CharacterQuerySet, Item
from characters.systems import sheet_of
from characters.visibility import known_characters, mind_the_player
from skills.rules.refusal import Refusal


def receivers(seat: Seat, giver: Character) -> CharacterQuerySet:
    others = known_characters(seat).in_play().exclude(pk=giver.pk)
    return others.filter(Q(owner__isnull=False) | Q(on_stage=True))


def give_item(
    seat: Seat, character_id: str, item_id: str, to: str, count: int | None = None
) -> Character:
    """With no count, all of it goes."""
    with editing(seat, character_id) as sheet:
        item, giver = find_item(sheet, item_id), sheet.character
        receiver = receivers(seat, giver).filter(pk=to).first()
        if receiver is None:
            raise Refusal("Choose whom to give it to, from those who are here now.")
        if item.kind != Item.Kind.GEAR:
            raise Refusal("Only gear can be given.")
        count = item.value if count is None else count
        if not 0 < count <= item.value:
            raise Refusal(f"{item.name}: {giver.name} has {item.value or 'none'} to give.")
        mind_the_player(seat, receiver, typed_words(item))

        gift = copy(item)
        gift.pk, gift.value, gift.worn = random_id(), count, False
        [addition] = placed(sheet_of(receiver), [gift])
        edit = Edit(seat)
        edit.do(giver, Give(cell_of(item), count))
        edit.do(receiver, addition.operation)
        edit.save(Event.GAVE, to=receiver.public_name)
        return giver
