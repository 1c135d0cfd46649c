"""The numbers of NPCs of one kind. A gap in those that players read would tell of hidden ones.

Every function here is called inside `writing`.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import count, islice

from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.changes.edits import Edit
from characters.changes.operations import Put
from characters.models import Character


def names_for(seat: Seat, kind: str, how_many: int, *, shown: bool) -> list[str]:
    """For some who are about to arrive. Hidden ones make way for those that are shown."""
    active = list(seat.campaign.characters.active())
    rivals = [each for each in active if not (shown and each.is_hidden)]
    is_only_one = how_many == 1 and not any(each.kind == kind for each in rivals)
    free = _free_names(kind, {each.name for each in rivals})
    names = [kind] if is_only_one else list(islice(free, how_many))
    _move_on(seat, [each for each in active if each.name in names], names)
    return names


def bring_forward(seat: Seat, showing: Sequence[Character]) -> None:
    """Those who are about to be shown trade numbers with hidden kin who have lower ones."""
    hidden = seat.campaign.characters.active().hidden()
    in_order = sorted(hidden, key=lambda each: (len(each.name), each.name))
    renamed: list[tuple[Character, str]] = []
    for kind in dict.fromkeys(each.kind for each in showing):
        kin = [each for each in in_order if each.kind == kind]
        holders = sorted(kin, key=lambda each: each not in showing)
        renamed += zip(holders, [each.name for each in kin], strict=True)
    _rename(seat, renamed)


def tell_apart(seat: Seat, returning_ids: Container[str]) -> None:
    """Those who were cleared away come back under new numbers if others have taken theirs."""
    active = list(seat.campaign.characters.active())
    taken = {each.name for each in active if each.pk not in returning_ids}
    _move_on(seat, [each for each in active if each.pk in returning_ids and each.name in taken])


def _move_on(seat: Seat, npcs: Sequence[Character], reserved: Iterable[str] = ()) -> None:
    taken = {*reserved, *seat.campaign.characters.active().values_list("name", flat=True)}
    free = {npc.kind: _free_names(npc.kind, taken) for npc in npcs}
    _rename(seat, [(npc, next(free[npc.kind])) for npc in npcs])


def _free_names(kind: str, taken: Container[str]) -> Iterator[str]:
    """One with no number counts as the first."""
    names = (f"{kind} {number}" for number in count(2 if kind in taken else 1))
    return (name for name in names if name not in taken)


def _rename(seat: Seat, renamed: Iterable[tuple[Character, str]]) -> None:
    edit = Edit(seat)
    for npc, name in renamed:
        if npc.name != name:
            edit.do(npc, Put("name", name))
    edit.save(Event.EDITED)
