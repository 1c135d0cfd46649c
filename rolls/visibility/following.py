"""What someone who follows the history is told of."""

from django.db.models import Exists, OuterRef, Q

from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from rolls.models import Entry, EntryQuerySet, Visibility
from rolls.visibility.history import visible_entries
from rolls.visibility.rolls import visible_rolls


def followed_entries(seat: Seat) -> EntryQuerySet:
    """A page redraws a card, so it needs no line for an undone effect or a blind roll's void."""
    cards = visible_rolls(seat).filter(pk=OuterRef("roll"))
    in_full = cards if seat.is_gm else cards.exclude(visibility=Visibility.GM)
    redrawn = Q(Q(kind=Entry.Kind.EFFECT), Exists(in_full)) | Q(
        Q(event=Event.VOIDED), Exists(cards)
    )
    either = visible_entries(seat) | Entry.objects.filter(redrawn)
    return either.filter(campaign=seat.campaign_id)
