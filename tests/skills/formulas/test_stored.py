"""Text that version 0.1.0 could store means what it meant then."""

import pytest

from skills.rules.notation import parse, recall
from skills.rules.resolver import describe, read_check, resolve

# That version spelt a formula out, unless this made it too long: then it only took the spaces out.
PADDING = "+0" * 90
SPELT_OUT = [
    ("1d66", {66: [47]}, 47),
    ("2d66kh1 + 1", {66: [47, 66]}, 67),
    ("6 × 4d6", {6: [1, 2, 3, 4]}, 60),
    ("5d10 × 10", {10: [1, 2, 3, 4, 10]}, 200),
    ("−1d4 × 2 − (1d4 − 1)", {4: [3, 4]}, -9),
    ("(1d6 + 1) + 2 × (−1d6)", {6: [6, 2]}, 3),
    ("7", {}, 7),
]
AS_TYPED = [
    (f"d66{PADDING}", {66: [47]}, 47),
    (f"6x4d6{PADDING}", {6: [1, 2, 3, 4]}, 60),
    (f"5d10x10+-1{PADDING}", {10: [1, 2, 3, 4, 10]}, 199),
    (f"2d%khx2{PADDING}", {100: [9, 99]}, 198),
    # A request and a ruleset's score formula were never spelt out.
    ("/r D66 # Loot; 2d6 adv", {66: [66]}, 66),
    ("2 X 1d6", {6: [5]}, 10),
    ("d6x6", {6: [5]}, 30),
]


@pytest.mark.parametrize(("text", "dice", "total"), SPELT_OUT + AS_TYPED, ids=lambda v: str(v)[:20])
def test_a_stored_roll_replays_to_the_same_record(text, dice, total):
    stored = {
        "kind": "formula",
        "attribute": None,
        "modifiers": [["Situation", 2]],
        "formula": text,
    }
    thrown = [(sides, face) for sides, faces in dice.items() for face in faces]
    check = read_check(stored)
    result = describe(resolve(check, [face for _, face in thrown]))
    assert describe(check) == stored
    assert [(sides, face) for sides, face, _, _ in result["dice"]] == thrown
    assert (result["total"], result["terms"]) == (total + 2, [["Situation", 2]])
    assert (result["target"], result["success"], result["margin"]) == (None, None, 0)


@pytest.mark.parametrize("text", [text for text, _, _ in SPELT_OUT])
def test_what_was_spelt_out_means_the_same_when_typed_again(text):
    assert parse(text, allow_flat=True).totals == recall(text).totals


def test_a_stored_label_is_kept_whatever_it_holds():
    assert recall("/r D66 # Loot; 2d6 adv").label == "Loot; 2d6 adv"
