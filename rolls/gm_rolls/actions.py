"""Rolling and editing the GM's saved rolls. Each edit is of one roll, and leaves the rest alone."""

from dataclasses import replace

from characters.campaigns.access import require_gm
from characters.campaigns.events import Event, announce
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from rolls.actions.rolling import roll_formula
from rolls.attempts import Attempt
from rolls.gm_rolls.saved import MOST_SAVED, SavedRoll, saved_rolls
from rolls.models import Roll, Visibility
from rolls.play.throwing import new_roll
from skills.rules.names import name_key
from skills.rules.notation import parse, recall
from skills.rules.refusal import Refusal


def roll(seat: Seat, name: str, attempt: Attempt) -> Roll:
    """Who sees it is as it was saved, whatever the attempt says."""
    require_gm(seat)
    with writing(seat.campaign_id):
        saved = _find(_current(seat), name)
        made = new_roll(seat, None, Visibility.GM if saved.secret else Visibility.EVERYONE)
        return roll_formula(seat, made, replace(recall(saved.formula), label=saved.name), attempt)


def save(
    seat: Seat, typed: SavedRoll, *, was: str = "", version: str = "", place: int | None = None
) -> None:
    """Add a roll, or change the one whose name `was` that. A `place` counts from 1."""
    require_gm(seat)
    new = typed._replace(formula=parse(typed.formula).text)
    with writing(seat.campaign_id):
        rolls = _current(seat)
        index = rolls.index(_unchanged(rolls, was, version)) if was else len(rolls)
        others = [other for other in rolls if other.name != was]
        if any(name_key(other.name) == name_key(new.name) for other in others):
            raise Refusal(f"There is a roll named {new.name} already. Use another name.")
        if len(others) >= MOST_SAVED:
            raise Refusal(f"There are {MOST_SAVED} saved rolls already. Remove one first.")
        others.insert(place - 1 if place else index, new)
        if others != rolls:
            _store(seat, others, Event.ROLL_SAVED, new)


def remove(seat: Seat, name: str, version: str) -> None:
    require_gm(seat)
    with writing(seat.campaign_id):
        rolls = _current(seat)
        old = _unchanged(rolls, name, version)
        _store(seat, [other for other in rolls if other != old], Event.ROLL_REMOVED, old)


def _current(seat: Seat) -> list[SavedRoll]:
    """The seat's campaign was read before the lock was taken."""
    seat.campaign.refresh_from_db(fields=["gm_rolls"])
    return saved_rolls(seat.campaign)


def _find(rolls: list[SavedRoll], name: str) -> SavedRoll:
    for saved in rolls:
        if saved.name == name:
            return saved
    raise Refusal(f"The roll “{name}” has just been renamed or removed.")


def _unchanged(rolls: list[SavedRoll], name: str, version: str) -> SavedRoll:
    saved = _find(rolls, name)
    if saved.version != version:
        raise Refusal(f"{name} has just been changed elsewhere, to {saved.version}. Open it again.")
    return saved


def _store(seat: Seat, rolls: list[SavedRoll], event: Event, about: SavedRoll) -> None:
    seat.campaign.gm_rolls = [saved._asdict() for saved in rolls]
    seat.campaign.save(update_fields=["gm_rolls"])
    announce(seat, event, **about._asdict())
