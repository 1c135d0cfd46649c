import pytest
from django.core.management import CommandError, call_command

from characters.actions.items import count_item
from rolls.notes.actions import write_note
from rolls.sessions.actions import start_play_session
from rolls.sessions.markdown import table_markdown
from tests.rolls.sessions.reading import markdown, page


def test_everyone_copies_the_tables_recap_unless_they_ask_for_their_own(x_in_six, maud, faces):
    gm, player = x_in_six.gm, x_in_six.player
    faces(6, 1, 1)
    x_in_six.roll(maud, "climb")
    write_note(gm, "The ferryman lies", "gm")
    write_note(player, "I have the gem", "private")
    write_note(player, "We fell in")
    x_in_six.roll(maud, "swim", visibility="private")
    x_in_six.roll(maud, "swim", by=gm, visibility="gm")
    count_item(player, maud.pk, x_in_six.sheet(maud).counters["xp"].pk, 50)
    for_all = table_markdown(x_in_six.campaign)
    title, date, *blocks = for_all.split("\n\n")
    assert title == "# Session 1"
    assert date.endswith(" · 1 roll")
    assert blocks == [
        "Bea as **Maud**",
        "## What happened",
        "- “We fell in” — Bea",
        "## The dice",
        "- Unluckiest: **Maud** failed at Climb, despite a chance of 5 in 6.\n",
    ]
    assert markdown(gm) == markdown(player) == markdown(x_in_six.teammate) == for_all
    assert "“The ferryman lies” — Ada (private)" in markdown(gm, "secret-markdown")
    assert "ferryman" not in markdown(player, "secret-markdown")
    assert markdown(x_in_six.teammate, "secret-markdown") is None


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("*a* _b_ `c` ~~d~~ ||e||", r"\*a\* \_b\_ \`c\` \~\~d\~\~ \|\|e\|\|"),
        ("![x](http://e.test)", r"!\[x\](http\://e.test)"),
        ("</textarea> &amp; \\", r"\</textarea\> \&amp; \\"),
        ("1. www.e.test :skull: #", r"1\. www\.e.test \:skull: \#"),
        ("- @everyone", "\\- @\u200beveryone"),
    ],
)
def test_what_people_type_does_not_become_markdown(x_in_six, typed, written):
    start_play_session(x_in_six.gm, typed)
    write_note(x_in_six.player, typed)
    text = markdown(x_in_six.player)
    assert text.startswith(f"# {written}\n")
    assert f"- “{written}” — Bea\n" in text
    assert page(x_in_six.player).count("</textarea>") == 1


def test_the_command_prints_the_latest_session(x_in_six, monkeypatch, capsysbinary):
    monkeypatch.setattr("config.management.commands.recap.prepare", lambda: None)
    with pytest.raises(CommandError, match="no play session yet"):
        call_command("recap", x_in_six.campaign.slug)
    for name in ("The crypt", "The tower"):
        start_play_session(x_in_six.gm, name)
    call_command("recap", x_in_six.campaign.slug)
    assert capsysbinary.readouterr().out.decode().startswith("# The tower\n")
