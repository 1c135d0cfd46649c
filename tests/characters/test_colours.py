import re
from itertools import product

import pytest

from characters.actions.creation import duplicate_npc
from characters.actions.sheet import set_field
from characters.files.arrival import import_character
from characters.files.documents import write_character
from characters.models import Colour
from rolls.actions.corrections import undo
from tests.server import ROOT
from tests.table import fresh, refused


def test_a_party_shares_no_colour_until_they_run_out(x_in_six):
    party = [x_in_six.character(x_in_six.player, f"No. {n}", draft=True) for n in range(9)]
    assert [each.colour for each in party] == [*Colour.values, "teal"]


def test_a_hidden_npcs_colour_does_not_change_what_a_player_is_given(x_in_six):
    assert x_in_six.npc("Wight").colour == ""
    lurker = x_in_six.npc("Lurker", colour="teal")
    assert x_in_six.character(x_in_six.player, "Maud").colour == "teal"
    assert duplicate_npc(x_in_six.gm, lurker.pk).colour == "teal"


def test_a_colour_is_changed_and_undone_like_any_field(x_in_six):
    maud = x_in_six.character(x_in_six.player, "Maud")
    assert set_field(x_in_six.player, maud.pk, "colour", "rose").colour == "rose"
    for typed in ("", '"><b'):
        with refused("Colour"):
            set_field(x_in_six.player, maud.pk, "colour", typed)
    undo(x_in_six.gm, x_in_six.last_change().number, "A slip")
    assert fresh(maud).colour == "teal"


def test_a_file_keeps_its_colour_and_one_without_is_given_one(x_in_six):
    file = write_character(x_in_six.gm, x_in_six.character(x_in_six.player, "Maud", colour="rose"))
    assert import_character(x_in_six.gm, file).colour == "rose"
    del file["colour"]
    assert import_character(x_in_six.gm, file).colour == "teal"


def luminance(shade):
    """As WCAG 2 defines it."""
    parts = [part / 255 for part in bytes.fromhex(shade)]
    linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
    return sum(weight * p for weight, p in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize(("theme", "shade"), [(0, "by-day"), (1, "by-night")])
def test_every_colour_has_aa_contrast_with_every_background(theme, shade):
    styles = (ROOT / "static/css/base.css").read_text()
    shades = dict(re.findall(rf"\[data-colour=?(\w*)\] {{[^}}]*--{shade}: #(\w+)", styles))
    grounds = [
        re.findall(rf"--{name}: #(\w+)", styles)[theme] for name in ("paper", "raised", "wash")
    ]
    assert set(shades) == {"", *Colour.values}
    for (name, colour), ground in product(shades.items(), grounds):
        darker, lighter = sorted(map(luminance, (colour, ground)))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (name, ground)
