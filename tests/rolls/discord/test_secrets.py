"""Play the same evening twice, with different secrets. Discord must get the same requests."""

import json

import pytest
from django.db import transaction
from django.utils import timezone

from characters.actions.items import add_list
from rolls.discord.actions import post_recap
from tests.rolls import test_leaks as leaks
from tests.rolls.discord.conftest import Channel


@pytest.mark.parametrize("keeps_up", [True, False], ids=["at once", "after an outage"])
@pytest.mark.parametrize(
    ("system", "evening"),
    [
        ("x_in_six", leaks.x_in_six_evening),
        ("trained", leaks.trained_evening),
        ("x_in_six", leaks.fighting_evening),
    ],
)
def test_no_request_depends_on_a_secret(
    request, db, faces, monkeypatch, discord, system, evening, keeps_up
):
    clock = leaks.Evening()
    monkeypatch.setattr(timezone, "now", clock.now)
    monkeypatch.setattr("rolls.discord.posts.BATCH", 7)
    table = request.getfixturevalue(system)
    maud, odo = table.character(table.player, "Maud"), table.character(table.teammate, "Odo")
    add_list(table.player, maud.pk, "gear", "Sword")

    def play(first):
        clock.step(1)
        table.campaign.refresh_from_db()
        with transaction.atomic():
            channel = Channel(table, discord)
            for _ in evening(table, faces, maud, odo, first):
                if keeps_up:
                    channel.deliver()
                clock.step(2 + len(discord.requests))
            post_recap(table.gm, table.campaign.play_sessions.last().pk)
            channel.deliver()
            transaction.set_rollback(True)
        places = list(discord.messages)
        return [
            (
                heard.method == "PATCH" and places.index(heard.path.rpartition("/")[2]),
                leaks.CHANCE.sub("…", json.dumps(heard.body, ensure_ascii=False)),
            )
            for heard in discord.requests
        ]

    one, other = play(first=True), play(first=False)
    assert one == other
    assert len(one) > 5
