import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from characters.campaigns.models import Campaign
from characters.models import Character
from characters.systems import sheet_of
from config.accounts import links
from config.accounts.models import Link, User
from rolls.models import Entry, Request, Roll
from skills.catalogues import catalogue_of
from tests.factories import CampaignFactory, SeatFactory, UserFactory

pytestmark = pytest.mark.django_db

USERNAMES = ["demo-gm", "demo-1", "demo-2", "demo-3", "demo-4"]


@pytest.fixture
def demo(monkeypatch):
    """Run the command, and return the users whom its links sign in."""
    monkeypatch.setattr("config.management.commands.demo.prepare", lambda: None)

    def run(rolls):
        call_command("demo", rolls=rolls, stdout=(output := StringIO()))
        tokens = re.findall(r"/link/([^/]+)/", output.getvalue())
        return [links.find(token).user.username for token in tokens]

    return run


def counts():
    return {campaign.slug: campaign.rolls.count() for campaign in Campaign.objects.all()}


def test_the_demo_has_every_skill_rank_and_kind_of_roll_and_nothing_waiting(demo):
    assert demo(450) == USERNAMES
    assert counts() == {"demo-x-in-6": 450, "demo-trained": 450}
    for campaign in Campaign.objects.all():
        rolls = campaign.rolls
        skills = catalogue_of(campaign.ruleset).skills.values()
        assert {r.skill for r in rolls.all()} == {"", *(s.key for s in skills if not s.passive)}
        assert {r.visibility for r in rolls.all()} == {"everyone", "private", "gm"}
        for kind in ("opponent", "request"):
            assert rolls.exclude(**{kind: None}).exists()
        assert rolls.exclude(void_reason="").exists()
        assert rolls.filter(ruled=True, stored_result__isnull=True).exists()
        assert [c.owner.user.username for c in campaign.characters.party()] == USERNAMES[1:]
        assert [npc.shown for npc in campaign.characters.filter(owner=None)] == [True, False]
    checks = [made.stored_check for made in Roll.objects.all()]
    assert {check["rank"] for check in checks if "rank" in check} == {1, 2, 3, 4, 5, 6}
    assert {check["trained"] for check in checks if "trained" in check} == {True, False}
    assert {check["point"] for check in checks if "point" in check} == {"", "spent", "free"}
    assert Roll.objects.filter(secret_difficulty=True).exists()
    assert [*Roll.objects.open(), *Roll.objects.waiting()] == []
    assert not Request.objects.filter(closed=False).exists()
    for character in Character.objects.all():
        sheet = sheet_of(character)
        assert (sheet.build.problems(), sheet.build.owed(), sheet.is_down) == ([], [], False)


def test_a_repeat_adds_only_the_rolls_that_are_missing(demo):
    for wanted, expected in ((0, 0), (1, 1), (13, 13), (5, 13)):
        entries = list(Entry.objects.values_list("hash", flat=True))
        assert demo(wanted) == USERNAMES
        assert set(counts().values()) == {expected}
        assert Entry.objects.filter(hash__in=entries).count() == len(entries)
    assert Entry.objects.count() == len(entries)
    assert Character.objects.count() == 12


def test_the_demo_leaves_the_server_for_its_host_to_claim(demo):
    token = links.host_url().split("/")[-2]
    demo(0)
    assert links.find(token)
    assert not any(u.is_staff or u.has_usable_password() for u in User.objects.all())


@pytest.mark.parametrize(
    "real",
    [
        lambda: UserFactory(username="demo-3"),
        lambda: SeatFactory(campaign=CampaignFactory(slug="demo-trained"), is_gm=True),
    ],
)
def test_someone_elses_account_or_campaign_with_a_demo_name_is_left_alone(demo, real):
    real()
    before = counts()
    with pytest.raises(CommandError, match="is not the demo's"):
        demo(5)
    assert (counts(), User.objects.count(), Link.objects.count()) == (before, 1, 0)


def test_an_account_that_someone_has_made_their_own_gets_no_link(demo):
    demo(0)
    User.objects.filter(username="demo-1").update(password="md5$salt$hash", username="anna")
    User.objects.filter(username="demo-2").update(is_superuser=True)
    SeatFactory(user=User.objects.get(username="demo-3"))
    assert demo(0) == ["demo-gm", "demo-4"]


def test_a_negative_number_of_rolls_is_refused(demo):
    with pytest.raises(CommandError, match="from 0 up"):
        demo(-1)


def test_a_demo_made_beside_a_running_server_verifies(server):
    assert f"{server.url}/link/" in server.run("demo", "--rolls", "100").stdout
    server.run("verify")
