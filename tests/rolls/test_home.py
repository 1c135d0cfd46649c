"""What the home page says is waiting."""

import re
from functools import partial

import pytest
from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from characters.actions.items import count_item
from characters.actions.sheet import set_field
from characters.campaigns.actions import archive
from characters.campaigns.models import Claim
from rolls.actions.requests import close_request
from tests.factories import SeatFactory
from tests.rolls.history.test_growth import work
from tests.table import client_for


def home(seat):
    return client_for(seat).get(reverse("home")).text


def words(html):
    return " ".join(strip_tags(html).split())


def errands(seat):
    found = re.findall(r'<a id="errand-[^"]+" href="([^"]+)">(.*?)</a>', home(seat), re.S)
    return [(words(html), url) for url, html in found]


def title(page):
    return words(re.search("<title>(.*)</title>", page, re.S)[1])


def test_a_campaign_lists_only_my_own_characters(trained, scout, ranger):
    page = home(trained.player)
    assert f'data-colour="{scout.colour}" data-initial="I"' in page
    assert scout.get_absolute_url() in page
    assert ranger.pk not in page


def test_what_holds_up_others_comes_first(trained, scout, ranger, faces):
    draft = trained.character(trained.player, "Pip", draft=True)
    faces(9, 17, 12)
    trained.roll(scout, "track")
    trained.ask([scout], "open", reason="The lid is stuck")
    trained.roll(ranger, "climb", opposed=True, target=scout.pk)
    sheet = scout.get_absolute_url()
    assert errands(trained.player) == [
        ("The GM asks Isa for Open The lid is stuck Roll", sheet),
        ("Tam tries Climb against Isa Defend", sheet),
        ("Isa may spend a Skill Point on Track Decide", sheet),
        ("Isa is owed 1 feat Choose", f"{sheet}edit/#owed"),
        ("Pip is not finished Finish", draft.get_absolute_url()),
    ]
    assert title(home(trained.player)) == "(5) Campaigns · Boxcars"


def test_a_level_is_listed_once_it_is_earned(x_in_six, healer):
    sheet = x_in_six.sheet(healer)
    xp, needs = sheet.counters["xp"], sheet.build.table_line_at(2).needs
    earned = (f"Mira has enough {xp.name} for level 2 Level up", healer.get_absolute_url())
    count_item(x_in_six.player, healer.pk, xp.pk, needs - 1)
    assert earned not in errands(x_in_six.player)
    count_item(x_in_six.player, healer.pk, xp.pk, 1)
    assert earned in errands(x_in_six.player)


def test_rulings_and_claims_wait_on_the_gm_alone(x_in_six, thief, faces):
    faces(1, 2)
    for _ in range(2):
        x_in_six.roll(thief, "stealth")
    Claim.objects.create(seat=x_in_six.player, user=x_in_six.outsider.user)
    assert errands(x_in_six.gm) == [
        ("2 rolls waiting for a ruling Rule", x_in_six.url("screen")),
        ("Someone asks for Bea’s seat back Answer", x_in_six.url("people")),
    ]
    assert title(home(x_in_six.gm)) == "(3) Campaigns · Boxcars"
    assert errands(x_in_six.teammate) == []
    assert title(home(x_in_six.teammate)) == "Campaigns · Boxcars"


def test_nothing_waits_for_the_retired_or_in_an_archived_campaign(trained, scout, ranger):
    trained.ask([scout, ranger], "track")
    set_field(trained.player, scout.pk, "retired", True)
    assert errands(trained.player) == []
    archive(trained.gm)
    assert errands(trained.teammate) == []


def test_the_poll_is_sent_only_what_has_changed_for_its_reader(trained, scout, faces):
    client = client_for(trained.player)
    poll = re.search(r'hx-get="([^"]+)"', client.get(reverse("home")).text)[1]
    faces(17, 12, 3)
    trained.roll(trained.npc("Lurker"), "climb", opposed=True, target=scout.pk)
    trained.roll(scout, "track", by=trained.gm, visibility="gm")
    assert client.get(poll).status_code == 204
    trained.ask([scout], "track")
    news = client.get(poll).text
    assert "The GM asks Isa for Track" in words(news)
    assert title(news) == "(2) Campaigns · Boxcars"


def test_a_poll_from_someone_who_has_signed_out_reloads_their_page(db):
    assert Client().get(reverse("home-news")).headers["HX-Refresh"] == "true"


def test_starting_a_campaign_is_folded_away_unless_it_is_needed(trained):
    client, folded = client_for(trained.player), '<details class="folded">'
    assert folded in client.get(reverse("home")).text
    assert folded not in client.post(reverse("home"), {"name": ""}).text
    trained.player.delete()
    page = client.get(reverse("home")).text
    assert folded not in page
    assert "Create campaign" in page


def test_queries_are_few_for_each_campaign_and_do_not_grow_with_play(
    trained, x_in_six, scout, ranger, faces, django_assert_num_queries
):
    client = client_for(trained.player)

    def costs(queries):
        client.get(reverse("home"))
        with django_assert_num_queries(queries):
            client.get(reverse("home-news"))

    # The session, the user, seats, departures and claims; characters, items, the fight, requests
    # and rolls.
    costs(5 + 5)
    trained.character(trained.player, "Pip")
    for _ in range(5):
        faces(17, 12)
        trained.roll(ranger, "climb", opposed=True, target=scout.pk)
        trained.ask([scout], "climb", opposed=True, target=ranger.pk)
    costs(5 + 5 + 2)  # Whom the requests are against, and the rolls that are open.
    SeatFactory(campaign=x_in_six.campaign, user=trained.player.user, is_gm=True)
    costs(5 + 5 + 2 + 3)  # Characters, rulings and claims.


@pytest.mark.sqlite
def test_the_page_takes_no_more_work_after_many_requests_and_rolls(trained, scout, faces):
    clients = [client_for(seat) for seat in (trained.player, trained.gm)]

    def play():
        close_request(trained.gm, trained.ask([scout], "track").pk)
        faces(20)
        trained.roll(scout, "track", difficulty=1)

    def steps():
        return sum(work(partial(client.get, reverse("home-news")))[1] for client in clients)

    play()
    steps()
    at_first = steps()
    for _ in range(40):
        play()
    assert steps() <= at_first + 5
