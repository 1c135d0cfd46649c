"""No page, filter or file of the history tells a player what their cards would not."""

import pytest

from characters.actions.sheet import set_field
from rolls.actions import corrections, requests, rulings
from rolls.attempts import Attempt
from tests.rolls.history.reading import (
    csv_rows,
    download,
    get,
    json_entries,
    lines,
    roll,
    roll_ids,
    story,
)


def all_that_reaches(seat):
    pages = [get(seat), *(get(seat, "roll", pk) for pk in roll_ids(seat))]
    return "".join([*(page.text for page in pages), download(seat, "csv"), download(seat, "json")])


@pytest.mark.parametrize("face", [1, 6])
def test_a_blind_outcome_cannot_be_filtered_for_until_it_is_revealed(x_in_six, faces, face):
    player, outcome = x_in_six.player, "success" if face == 1 else "failure"
    maud = x_in_six.character(player, "Maud")
    faces(face)
    made = roll(player, maud, skill="search", subject="Crypt", visibility="gm")

    assert roll_ids(player) == [made.pk]
    assert not roll_ids(x_in_six.teammate)
    assert get(x_in_six.teammate, "roll", made.pk).status_code == 404
    assert not lines(player, outcome=outcome) + lines(player, text=outcome)
    assert not lines(player, text="held")
    [row] = csv_rows(player)
    assert row["dice"] == row["total"] == row["outcome"] == row["rank"] == ""
    assert "total" not in story(player, made).lower()

    rulings.reveal(x_in_six.gm, made.pk)
    assert roll_ids(x_in_six.teammate, outcome=outcome) == [made.pk]


def test_a_secret_difficulty_and_its_verdict_stay_with_the_gm(trained, faces):
    gm, player = trained.gm, trained.player
    maud = trained.character(player, "Maud")
    asked = requests.ask(gm, [maud.pk], Attempt.of(skill="spot", difficulty=97, secret=True))
    faces(2, 1)
    made = requests.answer_request(player, asked.answers.get().pk, Attempt())

    assert roll_ids(gm, outcome="failure") == [made.pk]
    assert "Secret difficulty 97" in story(gm, made)
    assert not lines(player, outcome="failure") + lines(player, text="97")
    for secret in ("ifficulty", "ailure", "Chance", "Needed"):
        assert secret not in story(player, made)
    [row] = csv_rows(player)
    assert row["difficulty"] == row["outcome"] == ""

    rulings.share_verdict(gm, made.pk)
    assert roll_ids(player, outcome="failure") == [made.pk]
    assert csv_rows(player)[0]["difficulty"] == ""


def test_a_hidden_npc_cannot_be_found_by_name_or_id(x_in_six, faces):
    gm, player = x_in_six.gm, x_in_six.player
    maud, wraith = x_in_six.character(player, "Maud"), x_in_six.npc("Wraithstone")
    faces(1, 1, 6, 5)
    climb = roll(gm, wraith, skill="climb", visibility="everyone")
    sneak = roll(player, maud, skill="stealth")
    rulings.name_observer(gm, sneak.pk, wraith.pk)
    roll(gm, wraith, formula="d6 + 731", visibility="everyone")
    corrections.void(gm, climb.pk, "Slip")

    received = all_that_reaches(player)
    assert "Wraith" not in received
    assert wraith.pk not in received
    assert lines(gm, text="wraith")
    for probe in ("wraith", wraith.pk, "731", "secret_name"):
        assert not lines(player, text=probe), probe
    # "one" is in both "Someone" and the real name, and "some" in just the first.
    assert lines(player, text="one", kind="roll") == lines(player, text="some", kind="roll")
    real, made_up = (get(player, character=pk) for pk in (wraith.pk, "0" * 16))
    assert real.context["filters"].problems == made_up.context["filters"].problems != []

    set_field(gm, wraith.pk, "shown", True)
    assert not lines(player, character=wraith.pk)


def test_sheet_changes_reach_the_owner_and_gm_notes_only_the_gm(x_in_six):
    x_in_six.character(x_in_six.player, "Maud", notes="Diary", gm_notes="Changeling")
    assert lines(x_in_six.gm, text="changeling")
    assert lines(x_in_six.player, text="diary")
    assert "Changeling" not in all_that_reaches(x_in_six.player)
    assert not lines(x_in_six.player, text="changeling") + lines(x_in_six.player, text="gm_notes")
    assert "Diary" not in all_that_reaches(x_in_six.teammate)


def test_a_patient_is_not_pointed_to_a_roll_that_they_cannot_see(x_in_six, faces):
    maud = x_in_six.character(x_in_six.player, "Maud", max_flesh=5)
    odo = x_in_six.character(x_in_six.teammate, "Odo")
    faces(3)
    made = roll(x_in_six.teammate, odo, skill="first-aid", target=maud.pk, visibility="private")
    assert any("Flesh 5 → 3" in line for line in lines(x_in_six.player))
    assert made.pk not in all_that_reaches(x_in_six.player)


def test_a_sealed_total_stays_out_of_the_story_and_the_files(trained, faces):
    maud = trained.character(trained.player, "Maud")
    odo = trained.character(trained.teammate, "Odo")
    faces(17, 3)
    made = roll(trained.player, maud, skill="open", opposed=True, target=odo.pk)
    assert "· total" not in story(trained.teammate, made)
    assert csv_rows(trained.teammate, character=maud.pk)[0]["total"] == ""


def test_players_get_no_numbers_or_hashes(x_in_six):
    x_in_six.character(x_in_six.player, "Maud")
    received = all_that_reaches(x_in_six.player)
    assert "· entry" not in received
    assert not any(entry.hash in received for entry in x_in_six.campaign.entries.all())
    assert not any("number" in entry for entry in json_entries(x_in_six.player))
    assert get(x_in_six.player, "verify").status_code == 403
