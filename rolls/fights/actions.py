"""A fight, from its first round to its last."""

from collections.abc import Sequence

from characters.actions.staging import stage
from characters.campaigns.access import require_gm
from characters.campaigns.events import Event, announce
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from characters.changes.edits import who
from characters.models import Character
from rolls.fights.initiative import join, roll_initiative
from rolls.fights.order import Fighter, Order, Place, order_of, require_order
from rolls.models import Combatant, Entry, Fight
from skills.rules.refusal import Refusal


def start_fight(seat: Seat, character_ids: Sequence[str], sharing: str) -> None:
    """A surprise that was won beforehand lasts, so this is not a new encounter."""
    require_gm(seat)
    with writing(seat.campaign_id):
        if order_of(seat.campaign):
            raise Refusal("A fight has already begun.")
        characters = _in_the_scene(seat, character_ids)
        fight = Fight.objects.create(campaign=seat.campaign, sharing=sharing)
        announce(seat, Event.FIGHT_STARTED, fight=fight.pk, sharing=sharing)
        join(seat, Order(fight), characters)
        _from_the_top(Order(fight))


def last_sharing(seat: Seat) -> str:
    """A table rolls initiative the same way each time."""
    fights = seat.campaign.entries.beside_rolls().filter(kind=Entry.Kind.FIGHT)
    last = fights.filter(event=Event.FIGHT_STARTED).order_by("number").last()
    return str(last.record.facts["sharing"]) if last else Fight.Sharing.KINDS


def join_fight(seat: Seat, character_ids: Sequence[str]) -> None:
    require_gm(seat)
    with writing(seat.campaign_id):
        order = require_order(seat.campaign)
        fighting = [each.character for each in order.everyone]
        if late := [each for each in _in_the_scene(seat, character_ids) if each not in fighting]:
            join(seat, order, late)


def _in_the_scene(seat: Seat, character_ids: Sequence[str]) -> list[Character]:
    if characters := list(seat.campaign.characters.in_the_scene().filter(pk__in=character_ids)):
        return characters
    raise Refusal("Choose at least one character who is on stage.")


def next_turn(seat: Seat, moment: str, page: str = "", *, reroll: bool = False) -> None:
    """`reroll` goes straight to a new round, with new initiative."""
    require_gm(seat)
    with writing(seat.campaign_id):
        order = _at(seat, moment, page)
        if reroll:
            _next_round(
                seat, order.fight, rolling=[each for each in order.present if not each.is_down]
            )
        else:
            _pass_turn(seat, order)


def _pass_turn(seat: Seat, order: Order) -> None:
    fight = order.fight
    if later := next((place for place in order.places() if place > order.turn), None):
        is_known = later in order.places(with_hidden=False)
        _give_turn(fight, later, later if is_known else order.known_turn)
        announce(seat, Event.TURN_PASSED, fight=fight.pk)
    else:
        _next_round(seat, fight)


def _next_round(seat: Seat, fight: Fight, rolling: Sequence[Fighter] = ()) -> None:
    fight.round += 1
    announce(seat, Event.ROUND_BEGUN, fight=fight.pk, round=fight.round)
    roll_initiative(seat, fight, [each.character for each in rolling])
    _from_the_top(Order(fight))


def previous_turn(seat: Seat, moment: str, page: str = "") -> None:
    require_gm(seat)
    with writing(seat.campaign_id):
        order = _at(seat, moment, page)
        fight, places = order.fight, order.places()
        if not (earlier := [place for place in places if place < order.turn]):
            if fight.round == 1 or not places:
                raise Refusal("This is the first turn of the fight.")
            fight.round, earlier = fight.round - 1, places
        _stand_at(order, earlier[-1])
        announce(seat, Event.TURN_PASSED, fight=fight.pk)


def _at(seat: Seat, moment: str, page: str) -> Order:
    """Two GMs who tap at once pass one turn. One who taps twice on a slow line passes two."""
    order = require_order(seat.campaign)
    if order.moment != moment and not (page and page == order.fight.passed_from):
        raise Refusal("The turn has already moved on.")
    order.fight.passed_from = page
    return order


def _from_the_top(order: Order) -> None:
    if not (places := order.places()):
        raise Refusal("Nobody in the fight is standing.")
    _stand_at(order, places[0])


def _stand_at(order: Order, place: Place) -> None:
    """While a hidden NPC acts, players take it to be the turn before, or else the first one."""
    known = order.places(with_hidden=False)
    so_far = [each for each in known if each <= place] or known[:1]
    _give_turn(order.fight, place, so_far[-1] if so_far else None)


def _give_turn(fight: Fight, turn: Place, known_turn: Place | None) -> None:
    fight.turn, fight.known_turn = list(turn), list(known_turn or ())
    fight.save()


def set_initiative(seat: Seat, character_id: str, initiative: int) -> None:
    require_gm(seat)
    with writing(seat.campaign_id):
        order, fighter = _fighter(seat, character_id)
        fight, first = order.fight, order.places(with_hidden=False)[:1]
        was_at_the_top = order.known_turn in first
        Combatant.objects.filter(character=character_id).update(initiative=initiative)
        facts = {"fight": fight.pk, "who": who([fighter.character]), "initiative": initiative}
        announce(seat, Event.INITIATIVE_SET, **facts)
        # Numbers from real dice are typed in before anyone has acted.
        if was_at_the_top:
            _from_the_top(Order(fight))
        else:
            _pass_if_vacant(seat, Order(fight))


def _pass_if_vacant(seat: Seat, order: Order) -> None:
    if order.places() and all(each.place != order.turn for each in order.present):
        _pass_turn(seat, order)


def leave_fight(seat: Seat, character_id: str) -> None:
    require_gm(seat)
    with writing(seat.campaign_id):
        order, fighter = _fighter(seat, character_id)
        if fighter.is_down:
            raise Refusal(
                f"{fighter.character.name} is down, and stays to be counted among the fallen."
            )
        Combatant.objects.filter(character=character_id).delete()
        announce(seat, Event.FIGHT_LEFT, fight=order.fight.pk, who=who([fighter.character]))
        _pass_if_vacant(seat, Order(order.fight))


def _fighter(seat: Seat, character_id: str) -> tuple[Order, Fighter]:
    order = require_order(seat.campaign)
    for fighter in order.everyone:
        if fighter.character.pk == character_id:
            return order, fighter
    raise Refusal("That character is no longer in the fight.")


def end_fight(seat: Seat, fight_id: str, clearing: Sequence[str] = ()) -> None:
    """`clearing` are NPCs to clear away, if they are still down."""
    require_gm(seat)
    with writing(seat.campaign_id):
        order = require_order(seat.campaign)
        fight = order.fight
        if fight.pk != fight_id:
            raise Refusal("That fight is over, and another has begun.")
        if hidden := [each for each in order.everyone if each.character.is_hidden]:
            announce(seat, Event.ENDED_UNSEEN, fight=fight.pk, **_toll(hidden))
        known = [each for each in order.everyone if not each.character.is_hidden]
        announce(seat, Event.FIGHT_ENDED, fight=fight.pk, round=fight.round, **_toll(known))
        down = [each.character.pk for each in order.everyone if each.is_down]
        if slain := [pk for pk in clearing if pk in down]:
            stage(seat, slain, "retired", to=True)
        fight.delete()


def _toll(fighters: Sequence[Fighter]) -> dict[str, list[list[str]]]:
    return {
        "who": who(each.character for each in fighters if each.character.is_npc),
        "fallen": who(each.character for each in fighters if each.is_down),
    }
