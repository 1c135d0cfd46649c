"""What a player knows of the fight. The order is the same with hidden NPCs in it as without."""

from dataclasses import dataclass

from characters.campaigns.models import Seat
from config.names import listed
from rolls.fights.order import order_of


@dataclass(frozen=True)
class SeenFighter:
    id: str
    name: str
    colour: str
    initiative: int
    is_down: bool
    is_mine: bool
    has_turn: bool


@dataclass(frozen=True)
class SeenOrder:
    round: int
    fighters: tuple[SeenFighter, ...]
    up_next: str

    @property
    def acting(self) -> str:
        return listed([each.name for each in self.fighters if each.has_turn and not each.is_down])

    @property
    def mine_to_act(self) -> list[SeenFighter]:
        return [
            each for each in self.fighters if each.has_turn and each.is_mine and not each.is_down
        ]


def seen_order(seat: Seat) -> SeenOrder | None:
    if (order := order_of(seat.campaign)) is None:
        return None
    known = [each for each in order.present if not each.character.is_hidden]
    places = order.places(with_hidden=False)
    turn = order.known_turn or ()
    following = next((place for place in places if place > turn), places[0] if places else None)
    fighters = (
        SeenFighter(
            id=character.pk,
            name=character.name,
            colour=character.colour,
            initiative=initiative,
            is_down=is_down,
            is_mine=not character.is_npc and character.is_played_by(seat),
            has_turn=place == turn,
        )
        for character, initiative, place, is_down in known
    )
    after = [each.character.name for each in known if each.place == following and not each.is_down]
    return SeenOrder(order.fight.round, tuple(fighters), "" if following == turn else listed(after))
