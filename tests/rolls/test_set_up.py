import re

from characters.actions.sheet import set_field
from characters.models import Character
from rolls.fragments import setup
from tests.rolls.history.reading import get, words


def names(html):
    return re.findall(r'class="(?:button )?name"[^>]*>([^<]+)<', html)


def test_the_cast_is_everyone_but_the_party_in_counting_order(x_in_six):
    x_in_six.character(x_in_six.player, "Maud")
    x_in_six.character(x_in_six.teammate, "Odo", draft=True)
    x_in_six.npc("Goblin 10", shown=True)
    x_in_six.npc("Goblin 2", on_stage=False)
    page = setup.render(x_in_six.gm)
    assert names(page) == ["Goblin 2", "Goblin 10", "Odo"]
    for line in ("Goblin 2 off stage, hidden", "Goblin 10 on stage, shown", "Odo being made"):
        assert line in words(page)
    assert "Back to the screen" in get(x_in_six.gm, "set-up").text


def test_slain_monsters_do_not_crowd_out_others_who_are_retired(x_in_six):
    for character in (x_in_six.character(x_in_six.player, "Maud"), x_in_six.npc("Hob")):
        set_field(x_in_six.gm, character.pk, "retired", True)
    Character.objects.bulk_create(
        Character(campaign=x_in_six.campaign, name=f"Goblin {number}", finished=True, retired=True)
        for number in range(2000)
    )
    page = setup.render(x_in_six.gm)
    assert names(page)[:2] == ["Maud", "Hob"]
    assert len(names(page)) == 100
    assert "Retired (2,002)" in page
    assert "1,902 so far" in page
