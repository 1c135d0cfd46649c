"""A card as text."""

import re
from html import unescape

from rolls.actions.corrections import void
from tests.table import client_for


def copied(table, seat, roll, page="roll"):
    html = client_for(seat).get(table.url(page, roll.pk)).text
    return [unescape(text) for text in re.findall(r"<textarea[^>]*>(.*?)</textarea>", html, re.S)]


def test_each_reader_copies_a_card_as_they_see_it(x_in_six, faces):
    lurker = x_in_six.npc("Lurker", ranks={"climb": 4})
    faces(3)
    roll = x_in_six.roll(lurker, "climb", visibility="everyone")
    whole = ["Lurker · Climb — ✓ Success\n3, needed 4 or less"]
    assert copied(x_in_six, x_in_six.gm, roll) == whole
    assert copied(x_in_six, x_in_six.gm, roll, "ruling-panel") == whole
    assert copied(x_in_six, x_in_six.player, roll) == ["Someone · Climb — ✓ Success"]


def test_a_blind_roll_copies_without_its_result(x_in_six, thief, faces):
    faces(3)
    roll = x_in_six.roll(thief, "climb", visibility="gm")
    assert copied(x_in_six, x_in_six.player, roll) == [
        "Fen · Climb\nRolled blind. Only the GM sees the result.\nGM only"
    ]


def test_what_was_typed_is_copied_as_typed(x_in_six, thief, faces):
    faces(2, 5, 12)
    roll = x_in_six.roll(thief, formula="2d6 + 1; d20 + 2 # R&D *now*")
    void(x_in_six.gm, roll.pk, '</textarea><p class="effect">')
    [text] = copied(x_in_six, x_in_six.player, roll)
    assert text.split("\n") == [
        "Fen · R&D *now* — Void",
        "2 + 5 + 1 = 8; 12 + 2 = 14",
        'Void: </textarea><p class="effect">',
    ]


def test_a_roll_in_a_group_copies_alone_or_with_the_rest(trained, scout, ranger, faces):
    request = trained.ask([scout, ranger], formula="d20 vs 10")
    faces(12, 4)
    roll, _ = (trained.answer(request, each) for each in (scout, ranger))
    for seat in (trained.gm, trained.teammate):
        alone, together = copied(trained, seat, roll)
        assert alone == "Isa · 1d20 ≥ 10 — ✓ Success\n12, needed 10"
        assert together.split("\n") == [
            "1d20 ≥ 10 — 1 of 2 succeeded",
            "Isa — ✓ Success · 12, needed 10",
            "Tam — ✗ Failure · 4, needed 10",
        ]
