import re
from datetime import timedelta
from io import StringIO
from itertools import pairwise

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from characters.campaigns.events import Event
from characters.campaigns.models import Campaign, Seat
from characters.models import Character
from characters.systems import sheet_of
from config.accounts import links
from config.accounts.models import Link, User
from config.demo.backdating import backdated
from config.demo.beats import Ask, Try
from config.demo.stories import STORIES
from config.demo.table import Table
from rolls.clock.turns import clock_of
from rolls.fights.order import order_of
from rolls.models import Answer, Entry, Fight, Roll
from rolls.notes.actions import write_note
from rolls.sessions.markdown import table_markdown
from skills.catalogues import catalogue_of
from tests.factories import CampaignFactory, SeatFactory, UserFactory

pytestmark = pytest.mark.django_db

USERNAMES = ["demo-gm", "demo-1", "demo-2", "demo-3", "demo-4"]


@pytest.fixture
def demo(monkeypatch):
    """Run the command, and return the users whom its links sign in."""
    monkeypatch.setattr("config.management.commands.demo.prepare", lambda: None)

    def run(rolls=None):
        call_command("demo", rolls=rolls, stdout=(output := StringIO()))
        tokens = re.findall(r"/link/([^/]+)/", output.getvalue())
        return [links.find(token).user.username for token in tokens]

    return run


def counts():
    return {campaign.slug: campaign.rolls.count() for campaign in Campaign.objects.all()}


def barrows_gm():
    return Seat.objects.get(campaign__slug="demo-x-in-6", is_gm=True)


def notes(campaign):
    noted = campaign.entries.filter(event=Event.NOTED).order_by("number")
    return [entry.record.facts for entry in noted]


def has_evenings_a_week_apart(campaign):
    starts = [session.started_at for session in campaign.play_sessions.all()]
    assert len(starts) >= 3
    assert all(6 <= (later - earlier).days <= 7 for earlier, later in pairwise(starts))
    times = list(campaign.entries.order_by("number").values_list("at", flat=True))
    assert times == sorted(set(times))
    assert starts[-1] + timedelta(minutes=45) < times[-1] <= timezone.now()
    assert timezone.now() - times[-1] < timedelta(minutes=15)


def tells_a_whole_story(campaign):
    assert set(campaign.entries.values_list("event", flat=True)) >= {
        *(Event.MONSTERS_ADDED, Event.SHOWN, Event.FIGHT_ENDED, Event.APPLIED, Event.VOIDED),
        *(Event.AWARDED, Event.LEVELLED_UP, Event.CLOCK_MOVED, Event.TIMER_STARTED),
    }
    assert {note["visibility"] for note in notes(campaign)} == {"everyone", "private", "gm"}
    assert campaign.requests.exclude(reason="").exists()
    ends = campaign.entries.filter(event=Event.FIGHT_ENDED)
    fallen = {pk for end in ends for pk, _ in end.record.facts["fallen"]}
    assert campaign.characters.party().filter(pk__in=fallen).count() == 1
    for sheet in map(sheet_of, campaign.characters.party()):
        assert (sheet.build.problems(), sheet.build.owed(), sheet.is_down) == ([], [], False)


def test_the_story_is_told_once_and_stops_in_the_middle_of_a_fight(demo):
    assert demo() == USERNAMES
    for campaign in Campaign.objects.all():
        has_evenings_a_week_apart(campaign)
        tells_a_whole_story(campaign)
    campaign = (gm := barrows_gm()).campaign
    assert "Under the ninth barrow" in table_markdown(campaign)
    assert (clock_of(gm).turn, [(t.name, t.ends) for t in campaign.timers.all()]) == (
        14,
        [("Torch", 16)],
    )
    order = order_of(campaign)
    assert len(order.present) == campaign.characters.in_the_scene().count() == 7
    assert [each.character.kind for each in order.present if each.is_down] == ["Goblin"]
    assert order.fight.round > 1
    [hit] = [made for made in campaign.rolls.all() if made.waits_to_be_applied]
    assert hit == campaign.rolls.latest("number")

    entries = Entry.objects.count()
    assert demo() == USERNAMES
    assert Entry.objects.count() == entries
    demo(wanted := max(counts().values()) + 5)
    assert set(counts().values()) == {wanted}
    assert not Fight.objects.exists()


def test_no_story_is_slipped_under_what_someone_has_done(demo):
    demo(0)
    write_note(barrows_gm(), "Our own game starts here.")
    demo()
    assert counts()["demo-x-in-6"] == 0 < counts()["demo-trained"]


@pytest.mark.parametrize(
    ("beat", "thrown", "note"),
    [
        (Try("Wren", "search", "Found.", "Nothing.", at="Hut"), [1], "Found."),
        (Try("Wren", "search", "Found.", "Nothing.", at="Hut"), [6], "Nothing."),
        (Ask("poison", "Dust", "{} held on.", "All choked."), [1, 1, 1, 1], "All choked."),
        (Ask("poison", "Dust", "{} held on.", "All choked."), [20] * 4, "held on."),
    ],
)
def test_a_note_follows_the_dice(demo, faces, beat, thrown, note):
    demo(0)
    faces(*thrown)
    with backdated(timezone.now()) as watch:
        beat.play(Table(gm := barrows_gm(), STORIES[0], watch))
    [written] = notes(gm.campaign)
    assert written["text"].endswith(note)


def test_rolls_without_a_story_have_every_skill_rank_and_kind_of_roll_and_nothing_waiting(demo):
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
    assert not any(answer.is_due for answer in Answer.objects.all())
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
    assert f"{server.url}/link/" in server.run("demo").stdout
    server.run("demo", "--rolls", "150")
    server.run("verify")
