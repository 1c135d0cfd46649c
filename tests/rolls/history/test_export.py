import json

import pytest
from django.core.management import CommandError, call_command

from characters.actions.sheet import set_field
from rolls.actions import corrections, points
from rolls.history import export
from rolls.history.verify import verify
from rolls.sessions.actions import start_play_session
from tests.rolls.history.reading import csv_rows, download, get, json_entries, roll


def assert_has(row, **expected):
    assert {name: row[name] for name in expected} == expected


def test_a_rank_check_is_one_row(x_in_six, faces):
    maud = x_in_six.character(x_in_six.player, "Maud", ranks={"climb": 2}, strength=13)
    faces(3)
    roll(x_in_six.player, maud, skill="climb", situational=-2)
    [row] = csv_rows(x_in_six.gm)
    assert_has(row, player="Bea", character="Maud", system="x-in-6", skill="Climb", level="1")
    assert_has(row, rank="2", trained="", attribute_modifier="1", situational="-2", dice="3")
    assert_has(row, total="4", outcome="failure", visibility="everyone", point_die="", formula="")


def test_an_observers_roll_is_under_their_own_player_and_an_npcs_under_the_gm(
    x_in_six, thief, patient, guard
):
    for observer in (patient, guard):
        x_in_six.roll(thief, "stealth", target=observer.pk)
    credited = [(row["player"], row["character"]) for row in csv_rows(x_in_six.gm)]
    assert credited == [("Bea", "Fen"), ("Cal", "Osric"), ("Bea", "Fen"), ("Ada", "Guard")]
    [row] = csv_rows(x_in_six.gm, player=x_in_six.teammate.pk)
    assert row["character"] == "Osric"
    assert verify(x_in_six.campaign).faults == []


def test_a_skill_point_has_columns_of_its_own(trained, faces):
    maud = trained.character(trained.player, "Maud")
    faces(10, 3)
    made = roll(trained.player, maud, skill="open", difficulty=30)
    points.spend_point(trained.player, made.pk)
    corrections.void(trained.gm, made.pk, "Wrong door")
    [row] = csv_rows(trained.gm)
    assert_has(row, dice="10", point_die="d8", point_roll="3", total="18", difficulty="30")
    assert_has(row, trained="yes", rank="", outcome="void", void_reason="Wrong door")


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("=1+1", "'=1+1"),
        ("+1", "'+1"),
        ("-1", "'-1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("＝1", "'＝1"),
        ("a;=1+1", "a;'=1+1"),
        ('Þórr, "the bold"', 'Þórr, "the bold"'),
    ],
)
def test_text_cannot_become_a_formula_and_a_negative_total_stays_a_number(
    x_in_six, faces, typed, written
):
    character = x_in_six.character(x_in_six.player, typed)
    faces(1, 2)
    roll(x_in_six.player, character, formula=f"2d4 - 9 # {typed}")
    [row] = csv_rows(x_in_six.gm)
    assert_has(row, character=written, note=written, skill="", dice="1 2", total="-6")
    assert json_entries(x_in_six.gm, kind="roll")[0]["character"] == typed


def test_a_download_is_streamed_whole_filtered_and_oldest_first(x_in_six, faces, monkeypatch):
    monkeypatch.setattr(export, "BATCH", 2)
    start_play_session(x_in_six.gm)
    faces(*range(1, 7))
    for seat in [x_in_six.player] * 5 + [x_in_six.gm]:
        roll(seat, formula="d6")
    response = get(x_in_six.gm, "export-history", "csv")
    assert response.streaming
    assert response["Content-Disposition"].endswith('-history.csv"')
    assert response.getvalue().startswith(b"\xef\xbb\xbf")
    mine = {"player": x_in_six.player.pk}
    assert [row["total"] for row in csv_rows(x_in_six.gm, **mine)] == list("12345")
    assert [each["total"] for each in json_entries(x_in_six.gm, **mine)] == [1, 2, 3, 4, 5]


def test_json_is_versioned_and_holds_sheet_changes(x_in_six):
    empty = json.loads(download(x_in_six.gm, "json"))
    assert_has(empty, format="boxcars-history", version=1, entries=[])
    maud = x_in_six.character(x_in_six.player, "Maud")
    set_field(x_in_six.player, maud.pk, "wisdom", 12)
    change = {"label": "Wisdom", "before": "10", "after": "12"}
    assert_has(json_entries(x_in_six.gm)[-1], kind="sheet", player="Bea", lines=[change])


def test_a_bad_filter_or_format_downloads_nothing(x_in_six):
    assert get(x_in_six.gm, "export-history", "csv", outcome="maybe").status_code == 422
    assert get(x_in_six.gm, "export-history", "xml").status_code == 404


def test_the_command_writes_what_the_gm_downloads(x_in_six, faces, capsys, monkeypatch):
    monkeypatch.setattr("config.management.commands.export.prepare", lambda: None)
    slug = x_in_six.campaign.slug
    faces(4, 5)
    roll(x_in_six.player, formula="d6", visibility="gm")
    roll(x_in_six.player, formula="d6")
    for extension in ("csv", "json"):
        call_command("export", slug, "--format", extension, "--filter", "visibility=gm")
        assert capsys.readouterr().out == download(x_in_six.gm, extension, visibility="gm")
    with pytest.raises(CommandError, match=f"Try: .*{slug}"):
        call_command("export", "nowhere")
    with pytest.raises(CommandError, match="No filter is called skil"):
        call_command("export", slug, "--filter", "skil=climb")
