"""A roll's way from open to settled to declared. Every function here is called inside `writing`."""

from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.models import Character
from rolls.models import Outcome, Roll
from rolls.play.consequences import record_with_effects


def close_dice(roll: Roll) -> None:
    """Make the dice final, with whatever verdict they give by themselves. Records nothing."""
    roll.state = Roll.State.SETTLED
    result = roll.result
    if result and result.success is not None and not roll.aim.opposed:
        roll.decide(Outcome.of(result.success))


def open_or_close(roll: Roll, points_left: int) -> None:
    """A new roll stays open only while a Skill Point could be spent on it, and might matter."""
    result = roll.result
    seen = roll.npc or not roll.is_blind
    already_won = bool(result and result.success) and not roll.secret_difficulty
    if roll.description.point_die and points_left and seen and not already_won:
        roll.state = Roll.State.OPEN
    else:
        close_dice(roll)


def settle(seat: Seat, roll: Roll, event: Event) -> None:
    close_dice(roll)
    record_with_effects(seat, roll, event)
    decide_contest(seat, roll)


def settle_all(seat: Seat, character: Character | None = None) -> None:
    """One character's open rolls, or else everyone's."""
    for roll in (character or seat.campaign).rolls.open():
        settle(seat, roll, Event.SETTLED)


def give_verdict(seat: Seat, roll: Roll, outcome: Outcome, event: Event) -> None:
    roll.decide(outcome)
    record_with_effects(seat, roll, event)


def opponent_of(seat: Seat, roll: Roll) -> Roll | None:
    return seat.campaign.rolls.get(pk=roll.opponent_id) if roll.opponent_id else None


def both_sides(seat: Seat, roll: Roll) -> list[Roll]:
    """The roll itself, and then the other side if it has one."""
    other = opponent_of(seat, roll)
    return [roll, other] if other else [roll]


def decide_contest(seat: Seat, roll: Roll) -> None:
    """Once both sides of an opposed check have settled, give each its verdict."""
    other = opponent_of(seat, roll)
    if other is None or {roll.state, other.state} != {Roll.State.SETTLED}:
        return
    actor, observer = (other, roll) if roll.is_observer else (roll, other)
    assert actor.result is not None
    assert observer.result is not None
    won = actor.description.beats(actor.result, observer.result)
    give_verdict(seat, observer, Outcome.of(not won), Event.CONTEST_DECIDED)
    give_verdict(seat, actor, Outcome.of(won), Event.CONTEST_DECIDED)
