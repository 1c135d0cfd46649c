"""A roll's whole story, as one seat may know it."""

from typing import Any

from characters.campaigns.models import Seat
from rolls.history.pagination import card
from rolls.history.words import Wording
from rolls.models import Roll
from rolls.visibility import seen_by, visible_entries
from rolls.visibility.history import other_side, readable, request_behind, seen_entry
from rolls.visibility.redacted import SeenRoll
from skills.rules import odds
from skills.rules.formulas import FormulaRoll
from skills.rules.workings import percents


def _chance(roll: SeenRoll) -> int | None:
    """In percent, before any point was spent, where the viewer knows what there was to beat."""
    if not (roll.check and roll.result) or roll.result.success is None or roll.aim.opposed:
        return None
    chance = odds.known_chance(roll.check.unspent())
    return None if chance is None else odds.percent(chance)


def _percents(roll: SeenRoll) -> list[int]:
    """A formula's chances. A ruleset's roll is a formula too, but `_chance` speaks for that."""
    return percents(roll.check) if isinstance(roll.check, FormulaRoll) and not roll.skill else []


def story(seat: Seat, roll: Roll) -> dict[str, Any]:
    seen, other, asked = seen_by(seat, roll), other_side(seat, roll), request_behind(seat, roll)
    assert seen is not None
    entries = readable(seat, visible_entries(seat).filter(roll=roll))
    # Sorted here: asked to, SQLite would walk the whole chain in order to find these few.
    in_order, wording = sorted(entries, key=lambda entry: entry.number), Wording(seat.campaign)
    steps = [seen_entry(seat, entry, wording) for entry in in_order]
    slug = seat.campaign.slug
    return {
        "roll": seen,
        "card": card(slug, seen),
        "other_card": other and card(slug, other),
        "steps": [asked, *steps] if asked else steps,
        "chance": _chance(seen),
        "percents": _percents(seen),
        "offers_point": bool(seen.points_left or (other and other.points_left)),
    }
