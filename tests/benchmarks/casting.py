"""Seating and signing in. These run in an installation's own shell, and print who is there."""

import json

from django.db import connection

from characters.campaigns.actions import add_seat
from characters.campaigns.models import Campaign
from characters.campaigns.writes import writing
from rolls.actions.creation import random_character
from tests.benchmarks.baseline.models import Link
from tests.factories import CampaignFactory, SeatFactory, UserFactory
from tests.table import client_for


def seat_demos():
    """A fifth player joins each demo campaign, and its GM becomes the host."""
    with connection.schema_editor() as editor:
        editor.create_model(Link)
    fifth, campaigns = UserFactory(), list(Campaign.objects.all())
    for campaign in campaigns:
        random_character(add_seat(campaign, fifth, "Eve"), "Edda")
        host = campaign.seats.get(is_gm=True).user
        host.is_staff = host.is_superuser = True
        host.save()
    print(json.dumps({campaign.slug: _cast(campaign) for campaign in campaigns}))


def seat_crowd(systems, tables, players):
    casts = {}
    with writing(None):
        for number in range(tables):
            campaign = CampaignFactory(ruleset=systems[number % len(systems)])
            SeatFactory(campaign=campaign, is_gm=True, user__username=f"gm-{number}")
            for player in range(players):
                seat = SeatFactory(campaign=campaign, user__username=f"player-{number}-{player}")
                random_character(seat)
            casts[campaign.slug] = _cast(campaign)
    print(json.dumps(casts))


def _cast(campaign):
    """The GM comes first."""
    characters = dict(campaign.characters.values_list("owner", "pk"))
    return [
        {
            "session": client_for(seat).cookies["sessionid"].value,
            "character": characters.get(seat.pk),
        }
        for seat in campaign.seats.order_by("-is_gm", "pk")
    ]
