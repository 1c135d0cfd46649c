"""What a batch of new entries has changed on a campaign's open pages."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.campaigns.events import Event
from characters.campaigns.models import Campaign, Seat
from rolls.history.words import Wording
from rolls.models import Entry, Roll, Visibility
from rolls.visibility import seen
from rolls.visibility.feed_lines import IN_THE_FEED, line_changed_by
from rolls.visibility.redacted import Audience

# Each is rendered again after any entry that is not a roll's own, and sent only if it differs.
_SHARED_FRAGMENTS = {
    *("prompts", "real-dice", "order", "own", "party"),
    *("clock", "roster", "grid", "gm-rolls", "setup", "queue", "discord", "results"),
}
# These kinds of entry change no sheet and no seat, and so only their own parts of a page.
_REDRAWN_BY: dict[str, set[str]] = {
    Entry.Kind.FIGHT: {"order", "roster"},
    Entry.Kind.CLOCK: {"clock"},
    Entry.Kind.NOTE: set(),
}
# A play session mostly starts by itself, and a banner would then cover the roll that started it.
_UNANNOUNCED = {*IN_THE_FEED, Event.SESSION_STARTED}


@dataclass
class News:
    rolls: list[Roll] = field(default_factory=list)
    lines: set[int] = field(default_factory=set)  # The numbers of their entries.
    fragments: set[str] = field(default_factory=set)
    # Nobody's eyes are on these, so they follow in a frame of their own and hold up no roll.
    later: set[str] = field(default_factory=set)
    characters: set[str] = field(default_factory=set)
    announcement: str = ""
    for_seats: dict[int, str] = field(default_factory=dict)  # Announced to one seat alone.
    goes_beyond_rolls: bool = False
    everything: bool = False
    # The rolls with a step that any viewer sees, and the sheets with an edit that its player does.
    told_rolls: set[str | None] = field(default_factory=set)
    told_sheets: set[str | None] = field(default_factory=set)

    def rolls_for(self, seat: Seat) -> list[Roll]:
        """Sending a card that has not changed would hint that something unseen has."""
        return [roll for roll in self.rolls if seat.is_gm or self._may_differ_for(seat, roll)]

    def _may_differ_for(self, seat: Seat, roll: Roll) -> bool:
        plays_it = roll.character and roll.character.is_played_by(seat)
        is_recounted = roll.state == Roll.State.OPEN and roll.character_id in self.told_sheets
        return roll.pk in self.told_rolls or bool(plays_it and is_recounted)


def news_in(campaign: Campaign, entries: Sequence[Entry]) -> News:
    news, wording = News(), Wording(campaign)
    steps = [entry for entry in entries if entry.kind in Entry.ROLL_KINDS]
    for entry in entries:
        if line := line_changed_by(entry):
            news.lines.add(line)
        if entry.kind in _REDRAWN_BY:
            news.fragments |= _REDRAWN_BY[entry.kind]
        elif entry.kind not in Entry.ROLL_KINDS:
            _add_change(news, entry, wording)
    _add_steps(news, campaign, steps)
    return news


def _add_change(news: News, entry: Entry, wording: Wording) -> None:
    news.later |= _SHARED_FRAGMENTS
    if entry.kind == Entry.Kind.REQUEST:
        news.fragments.add("prompts")
    news.goes_beyond_rolls = True
    record = entry.record
    news.characters.update(record.witnesses)
    news.told_sheets.update(pk for pk, witness in record.witnesses.items() if witness)
    recoloured = [sheet["character"] for sheet in record.sheets if "colour" in sheet["changed"]]
    if not all(each.is_hidden for each in wording.campaign.characters.filter(pk__in=recoloured)):
        news.fragments.add("feed")
    if record.event in (Event.LENT, Event.HANDED_OVER):
        passed, name = wording.summary(record, seat="you"), wording.name(*record.witnesses)
        news.for_seats[record.facts["seat"]] = f"{entry.seat} {passed} {name}."
    elif record.event == Event.GAVE and (received := record.sheets[1])["witness"]:
        [(_, gift)] = received["changed"].values()
        gave = f"{entry.seat} gave {wording.name(received['character'])}"
        news.for_seats[received["witness"]] = f"{gave}: {gift['name']}."
    elif entry.kind == Entry.Kind.TABLE and entry.public and entry.event not in _UNANNOUNCED:
        news.announcement = f"{entry.seat} {wording.summary(record)}."


def _add_steps(news: News, campaign: Campaign, steps: Sequence[Entry]) -> None:
    rolls = campaign.rolls.all().select_related("seat", "character")
    changed = rolls.in_bulk({pk for step in steps for pk in _sides(step)})
    if news.characters:
        # An open roll's card counts the points that are left.
        changed |= rolls.open().filter(character__in=news.characters).in_bulk()
    news.rolls = sorted(changed.values(), key=lambda roll: roll.number)
    for step in steps:
        roll = changed[step.roll_id]
        if step.kind != Entry.Kind.TIE:
            news.told_rolls.update(_sides(step))
        if step.kind != Entry.Kind.ROLL or roll.awaits or roll.state == Roll.State.OPEN:
            news.later.add("queue")
        if roll.npc and roll.aim.is_attack:
            news.later.add("roster")  # A monster's row offers the target that it last attacked.
        if step.event in (Event.REVEALED, Event.SHARED) and roll.visibility == Visibility.EVERYONE:
            news.announcement = _disclosure(campaign, step, roll)
    if any(roll.request_id or roll.is_observer for roll in news.rolls):
        news.fragments.add("prompts")
    if any(roll.request_id for roll in news.rolls):
        news.later.add("results")


def _sides(step: Entry) -> list[str]:
    """What one side of an opposed check does can unseal the other."""
    return list(filter(None, (step.roll_id, step.record.facts["roll"].get("opponent"))))


def _disclosure(campaign: Campaign, step: Entry, roll: Roll) -> SafeString:
    """The roll's card changes where it stands, which may be far down the feed or past its end."""
    context = {"slug": campaign.slug, "gm": step.seat, "did": Event(step.event).label}
    return render_to_string(
        "rolls/_disclosure.html", context | {"roll": seen(roll, Audience.TABLE)}
    )
