"""The fixed cast of the tests: a GM, two players, and someone from another table."""

from contextlib import contextmanager
from dataclasses import dataclass

import pytest
from django.apps import apps
from django.test import Client
from django.urls import reverse

from characters.actions.creation import create_character, finish
from characters.actions.sheet import choose, set_field
from characters.campaigns.models import Campaign, Seat
from characters.systems import sheet_of
from rolls.actions import requests, rolling
from rolls.attempts import Attempt
from rolls.visibility import visible_entries
from skills.catalogues import catalogue_of
from skills.rules.builds import Move
from skills.rules.refusal import Refusal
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
            set_field(self.gm, character.pk, self._field_name(field), value)
        for skill, rank in (ranks or {}).items():
            choose(self.gm, character.pk, Move(kind="rank", keys=(skill,), rank=rank))
        if not draft:
            finish(seat, character.pk)
        return self.campaign.characters.get(pk=character.pk)

    def _field_name(self, keyword):
        """`flesh` and `max_flesh` stand for the fields `pool-flesh` and `max-flesh`."""
        name, pools = keyword.replace("_", "-"), catalogue_of(self.campaign.ruleset).pools
        if name in pools:
            return f"pool-{name}"
        return name if name.removeprefix("max-") in pools else keyword

    def npc(self, name, **details):
        return self.character(self.gm, name, npc=True, **details)

    def sheet(self, character):
        """As it is now."""
        return sheet_of(self.campaign.characters.get(pk=character.pk))

    def pools(self, character):
        """What is left in each, in the order that damage empties them."""
        return tuple(pool.value for pool in self.sheet(character).pools)

    def grit(self, character):
        return self.pools(character)[0]

    def flesh(self, character):
        return self.pools(character)[-1]

    def points(self, character):
        return self.sheet(character).points_left

    def marks(self, character):
        return [(mark.kind, mark.name) for mark in self.sheet(character).marks if not mark.held]

    def choose(self, character, kind, *keys, by=None, **details):
        move = Move(kind=kind, keys=keys, **details)
        return choose(by or character.owner or self.gm, character.pk, move)

    def roll(self, character, skill="", *, by=None, **attempt):
        seat = by or character.owner or self.gm
        return rolling.roll(seat, character.pk, Attempt.of(skill=skill, **attempt))

    def ask(self, characters, skill="", *, reason="", roll_now=False, **attempt):
        ids = [character.pk for character in characters]
        asked = Attempt.of(skill=skill, **attempt)
        return requests.ask(self.gm, ids, asked, reason=reason, roll_now=roll_now)

    def answer(self, request, character, *, by=None, **own):
        answer = request.answers.get(character=character)
        return requests.answer_request(by or character.owner, answer.pk, Attempt.of(**own))

    def last_change(self):
        return visible_entries(self.gm).filter(kind="sheet").latest("number")

    def last_entry(self):
        return self.campaign.entries.latest("number")

    def url(self, name, *args):
        return reverse(name, args=[self.campaign.slug, *args])


def client_for(seat):
    client = Client(headers={"HX-Request": "true"})
    client.force_login(seat.user)
    return client


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def everything_played():
    """Every row that play can touch. Sign-in sessions and the rules data are left out."""
    labels = ("campaigns", "characters", "rolls")
    return {
        model.__name__: sorted(model.objects.values_list(), key=repr)
        for label in labels
        for model in apps.get_app_config(label).get_models()
    }


@contextmanager
def refused(reason=None, error=Refusal):
    """The block must be refused for this reason, and leave everything as it was."""
    before = everything_played()
    with pytest.raises(error, match=reason):
        yield
    assert everything_played() == before
