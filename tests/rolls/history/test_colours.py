from characters.actions.sheet import set_field
from rolls.statistics.figures import figures
from tests.rolls.history.reading import get, lines


def test_a_sheets_changes_go_under_its_present_name_and_colour(x_in_six):
    maud = x_in_six.character(x_in_six.player, "Maud")
    set_field(x_in_six.player, maud.pk, "wisdom", 18)
    set_field(x_in_six.player, maud.pk, "name", "Ysolde")
    x_in_six.campaign.characters.update(colour="rose")

    [change] = [line for line in lines(x_in_six.player) if "10 → 18" in line]
    assert "Ysolde" in change
    assert 'data-colour="rose" data-initial="Y"' in get(x_in_six.player).text


def test_luck_is_drawn_in_the_characters_colour(x_in_six, faces):
    maud = x_in_six.character(x_in_six.player, "Maud")
    faces(1)
    x_in_six.roll(maud, "climb")
    assert [fortune.colour for fortune in figures(x_in_six.teammate).fortunes] == [maud.colour]
