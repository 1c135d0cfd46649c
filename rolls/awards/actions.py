"""An award is one entry, so that it is undone as one."""

from characters.campaigns.access import require_gm
from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from characters.changes.cells import cell_of
from characters.changes.edits import Edit, who
from characters.changes.operations import Count
from characters.models import LARGEST_NUMBER, Character, Item
from characters.systems import sheet_of
from characters.visibility import keep_names_hidden
from rolls.awards.shares import Award, share_out
from skills.rules.refusal import Refusal


def give_award(seat: Seat, award: Award) -> None:
    require_gm(seat)
    with writing(seat.campaign_id):
        shared = share_out(seat.campaign, award)
        keep_names_hidden(seat, award.why)
        edit, party = Edit(seat), list(shared[0].by_character)
        for character in party:
            counters = sheet_of(character).counters
            gains = ((counters[each.counter.key], each.by_character[character]) for each in shared)
            edit.do(character, *(_gain(character, *gain) for gain in gains))
        edit.save(
            Event.AWARDED,
            amounts=[[each.counter.key, each.counter.name, each.amount] for each in shared],
            split=award.split,
            who=who(party),
            **({"why": award.why} if award.why else {}),
        )


def _gain(character: Character, counter: Item, share: int) -> Count:
    """Counting would stop at the maximum, and the rest of the share would be lost."""
    most = LARGEST_NUMBER if counter.maximum is None else counter.maximum
    if share and counter.value + share > most:
        raise Refusal(
            f"{character.name}'s {counter.name} would go from {counter.value:,} to "
            f"{counter.value + share:,}, and that sheet holds at most {most:,}."
        )
    return Count(f"{cell_of(counter)}.value", share, least=-LARGEST_NUMBER)
