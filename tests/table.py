"""The fixed cast of the tests: a GM, two players, and someone from another table."""

from dataclasses import dataclass

from django.test import Client

from characters.actions.creation import create_character, finish
from characters.actions.sheet import choose, set_field
from characters.campaigns.models import Campaign, Seat
from skills.rules.builds import Move
from tests.factories import CampaignFactory, SeatFactory

FIRST_CHOICES = {
    "x-in-6": {"class": "specialist"},
    "trained": {"sign": "fox", "social_class": "peasant"},
}


@dataclass
class Table:
    campaign: Campaign
    gm: Seat
    player: Seat
    teammate: Seat
    outsider: Seat

    @classmethod
    def of(cls, ruleset):
        campaign = CampaignFactory(ruleset=ruleset)
        return cls(
            campaign,
            SeatFactory(campaign=campaign, name="Ada", is_gm=True),
            SeatFactory(campaign=campaign, name="Bea"),
            SeatFactory(campaign=campaign, name="Cal"),
            SeatFactory(campaign=CampaignFactory(ruleset=ruleset), name="Dov", is_gm=True),
        )

    def character(self, seat, name, *, npc=False, draft=False, ranks=None, **fields):
        """Made by the real actions. The GM sets the ranks and fields, so any are allowed."""
        character = create_character(seat, name, npc=npc)
        if not npc:
            for kind, key in FIRST_CHOICES[self.campaign.ruleset.system].items():
                choose(seat, character.pk, Move(kind=kind, keys=(key,)))
        for field, value in fields.items():
            set_field(self.gm, character.pk, field, value)
        for skill, rank in (ranks or {}).items():
            choose(self.gm, character.pk, Move(kind="rank", keys=(skill,), rank=rank))
        if not draft:
            finish(seat, character.pk)
        return self.campaign.characters.get(pk=character.pk)

    def npc(self, name, **details):
        return self.character(self.gm, name, npc=True, **details)


def client_for(seat):
    client = Client(headers={"HX-Request": "true"})
    client.force_login(seat.user)
    return client
