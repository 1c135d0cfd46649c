"""What a batch of new entries has changed on a campaign's open pages."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.campaigns.models import Campaign, Seat
from rolls.models import REVEALED, SHARED, Entry, Roll, Visibility
from rolls.seen import Audience
from rolls.visibility import seen
from rolls.visibility.history import SEAT_NAME
from skills.rules.catalogue import ATTRIBUTES

_PARTS_BY_KIND: dict[str, set[str]] = {
    Entry.Kind.STEP: {"queue"},
    Entry.Kind.TIE: {"queue"},
    Entry.Kind.REQUEST: {"prompts", "results"},
    Entry.Kind.TABLE: {"real-dice", "grid", "wings"},
    Entry.Kind.SEAT: {"queue", "party", "grid"},
}
# An edit to a character may change any of these, unless it is to one of the fields below.
_SHOW_CHARACTERS = {"party", "own", "prompts", "grid", "wings", "results", "open rolls"}
_PARTS_BY_FIELD: dict[str, set[str]] = {
    **{name: set() for name in ("notes", "gm_notes")},
    **{name: {"grid"} for name in ATTRIBUTES},
    **{name: {"party", "grid"} for name in ("grit", "max_grit", "flesh", "max_flesh")},
    "points_spent": {"prompts", "grid", "open rolls"},
}
_PARTS_BY_ROW: dict[str, set[str]] = {"item": {"party", "grid"}, "mark": set()}


@dataclass
class News:
    rolls: list[Roll] = field(default_factory=list)
    for_gm_alone: set[str] = field(default_factory=set)
    parts: set[str] = field(default_factory=set)
    characters: set[str] = field(default_factory=set)
    announcement: str = ""
    for_seats: dict[int, str] = field(default_factory=dict)  # Announced to one seat alone.
    seats_changed: bool = False
    everything: bool = False

    def rolls_for(self, seat: Seat) -> list[Roll]:
        """Sending a card that has not changed would hint that something unseen has."""
        return [roll for roll in self.rolls if seat.is_gm or roll.pk not in self.for_gm_alone]


def news_in(campaign: Campaign, entries: Sequence[Entry]) -> News:
    news, disclosures = News(), {}
    for entry in entries:
        news.parts |= _PARTS_BY_KIND.get(entry.kind, set())
        news.seats_changed |= entry.kind in (Entry.Kind.SEAT, Entry.Kind.TABLE)
        if entry.kind == Entry.Kind.SHEET and entry.character_id:
            news.characters.add(entry.character_id)
            news.parts |= _parts_showing(entry)
            if recipient := entry.record["data"].get("seat"):
                passed = entry.record["summary"].replace(SEAT_NAME, "you")
                news.for_seats[recipient] = f"{entry.seat} {passed} {entry.character}."
        elif entry.kind == Entry.Kind.TABLE and entry.public:
            news.announcement = f"{entry.seat} {entry.record['summary']}."
        elif entry.kind == Entry.Kind.STEP and entry.record["summary"] in (REVEALED, SHARED):
            disclosures[entry.roll_id] = entry
    steps = [entry for entry in entries if entry.kind in Entry.ROLL_KINDS]
    news.rolls = _rolls_of(campaign, steps)
    told = {step.roll_id for step in steps if step.kind != Entry.Kind.TIE}
    news.for_gm_alone = {roll.pk for roll in news.rolls} - told
    for roll in news.rolls:
        if roll.visibility == Visibility.EVERYONE and (step := disclosures.get(roll.pk)):
            news.announcement = _disclosure(campaign, step, roll)
        if roll.request_id:
            news.parts |= {"prompts", "results"}
        if roll.awaits or roll.state == Roll.State.OPEN:
            news.parts.add("queue")
    if "open rolls" in news.parts:
        # An open roll's card counts the points that are left.
        counting = list(campaign.rolls.open().filter(character__in=news.characters))
        news.rolls = [roll for roll in news.rolls if roll not in counting] + counting
    return news


def _disclosure(campaign: Campaign, step: Entry, roll: Roll) -> SafeString:
    """The roll's card changes where it stands, which may be far down the feed or past its end."""
    context = {"slug": campaign.slug, "gm": step.seat, "did": step.record["summary"]}
    return render_to_string(
        "rolls/_disclosure.html", context | {"roll": seen(roll, Audience.TABLE)}
    )


def _parts_showing(entry: Entry) -> set[str]:
    data = entry.record["data"]
    if "fields" not in data:
        return _SHOW_CHARACTERS
    by_field = (_PARTS_BY_FIELD.get(name, _SHOW_CHARACTERS) for name in data["fields"])
    return set().union(*by_field, *(_PARTS_BY_ROW[kind] for kind, *_ in data["rows"]))


def _rolls_of(campaign: Campaign, entries: Sequence[Entry]) -> list[Roll]:
    """An entry straight from its commit has its roll in hand, which saves asking for it."""
    if all(Entry.roll.is_cached(e) and e.roll and not e.roll.opponent_id for e in entries):
        rolls = {entry.roll.pk: entry.roll for entry in entries if entry.roll}
    else:
        # What one side of an opposed check does can unseal the other.
        ids = {pk for e in entries for pk in (e.roll_id, e.record["roll"]["opponent_id"]) if pk}
        rolls = campaign.rolls.select_related("character").in_bulk(ids)
    return sorted(rolls.values(), key=lambda roll: roll.rolled_at)
