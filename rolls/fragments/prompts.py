"""The prompts for what the table is waiting on a player to do."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.campaigns.models import Seat
from rolls.visibility import OpenRoll, Prompt, open_rolls, prompts
from rolls.visibility.fights import seen_order


def to_decide(seat: Seat) -> list[Prompt | OpenRoll]:
    """The oldest is first, so that one which arrives never takes the place of one in view."""
    due: list[Prompt | OpenRoll] = [*prompts(seat), *open_rolls(seat)]
    return sorted(due, key=lambda each: each.number)


def render(seat: Seat, *, is_elsewhere: bool) -> SafeString:
    """A roll that a player began needs no prompt, since its card is in front of them."""
    due = [each for each in to_decide(seat) if isinstance(each, Prompt) or each.defends_against]
    context = {"slug": seat.campaign.slug, "prompts": due}
    if is_elsewhere:
        order = seen_order(seat)
        turns = order.mine_to_act if order else []
        return render_to_string("rolls/_prompts_elsewhere.html", context | {"turns": turns})
    played = seat.campaign.characters.active().played_by(seat)
    says_whose = bool(due) and (seat.is_gm or played.count() > 1)
    return render_to_string("rolls/_prompts.html", context | {"says_whose": says_whose})
