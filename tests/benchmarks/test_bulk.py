import pytest
from django.db import transaction

from rolls.actions.points import keep
from rolls.actions.rolling import roll
from rolls.attempts import Attempt
from rolls.models import Roll
from tests.benchmarks.bulk import Repeats


@pytest.mark.parametrize("face", [2, 19])
@pytest.mark.parametrize("visibility", ["everyone", "private", "gm"])
def test_a_repeated_roll_is_recorded_as_the_actions_record_it(trained, faces, face, visibility):
    seat, maud = trained.player, trained.character(trained.player, "Maud")

    def act():
        made = roll(seat, maud.pk, Attempt(skill="climb", difficulty=15, visibility=visibility))
        return keep(seat, made.pk) if made.state == Roll.State.OPEN else made

    def latest():
        made = Roll.objects.latest("number")
        entries = list(made.entries.order_by("number"))
        assert made.rolled_at == entries[0].at
        texts = (e.text.replace(made.pk, "").replace(e.at.isoformat(), "") for e in entries)
        return made.facts(), list(texts), [e.mentions.count() for e in entries]

    faces(10, face, face)
    act()
    repeats = Repeats(trained.campaign)
    with transaction.atomic():
        act()
        by_the_actions = latest()
        transaction.set_rollback(True)
    repeats.roll(1)
    assert latest() == by_the_actions
