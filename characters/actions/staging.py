"""Showing and hiding NPCs, bringing them on and off stage, and clearing them away."""

from collections.abc import Sequence

from characters.actions.numbering import bring_forward
from characters.campaigns.access import require_gm
from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from characters.changes.edits import Edit, who
from characters.changes.operations import Put
from skills.rules.refusal import Refusal

STAGINGS = {
    ("shown", True): Event.SHOWN,
    ("shown", False): Event.HIDDEN,
    ("on_stage", True): Event.BROUGHT_ON,
    ("on_stage", False): Event.TAKEN_OFF,
    ("retired", True): Event.MONSTERS_CLEARED,
}


def stage(seat: Seat, character_ids: Sequence[str], cell: str, *, to: bool) -> None:
    """Several at once are one entry, and are undone as one."""
    require_gm(seat)
    with writing(seat.campaign_id):
        npcs = seat.campaign.characters.filter(pk__in=character_ids, owner=None)
        if not npcs.exists():
            raise Refusal("Only an NPC can be hidden, or taken off stage.")
        if (cell, to) == ("shown", True):
            bring_forward(seat, list(npcs.all()))
        edit, changing = Edit(seat), npcs.exclude(**{cell: to}).prefetch_related("items", "marks")
        for npc in changing:
            edit.do(npc, Put(cell, to))
        edit.save(STAGINGS[cell, to], who=who(changing))
