"""The timers that a GM can start in one tap."""

from typing import NamedTuple

from characters.campaigns.events import Event
from characters.campaigns.models import Campaign
from rolls.models import Entry
from skills.rules.names import name_key

MOST_OFFERED = 8
# So many of the clock's entries are looked through, which is many evenings' worth.
_REMEMBERED = 1000


class Offer(NamedTuple):
    name: str
    turns: int


_USUAL = (Offer("Torch", 6), Offer("Lantern", 24))


def offers(campaign: Campaign) -> list[Offer]:
    """The usual ones and then the campaign's own, each at its latest length, unless it is set."""
    entries = campaign.entries.beside_rolls().filter(kind=Entry.Kind.CLOCK).order_by("-number")
    latest = Entry.objects.filter(pk__in=entries.values("pk")[:_REMEMBERED]).order_by("-number")
    earlier: dict[str, Offer] = {}
    for entry in latest.filter(event=Event.TIMER_REMOVED):
        offer = Offer(entry.record.facts["name"], entry.record.facts["turns"])
        earlier.setdefault(name_key(offer.name), offer)
    known = {name_key(offer.name): offer for offer in _USUAL} | earlier
    in_use = {name_key(timer.name) for timer in campaign.timers.all()}
    return [offer for key, offer in known.items() if key not in in_use][:MOST_OFFERED]
