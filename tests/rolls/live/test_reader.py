import pytest

from characters.actions.creation import pass_character
from characters.actions.sheet import set_field
from characters.campaigns.erasing import erase
from rolls.actions.rolling import roll
from rolls.attempts import Attempt
from rolls.fragments.page import Page
from rolls.live import reader
from rolls.live.hub import UNWELCOME, Watcher
from rolls.sessions.actions import start_play_session
from rolls.visibility.feed import FEED_LENGTH
from tests.game import cards, parts
from tests.table import Table, client_for


@pytest.mark.parametrize("copies", [1, 10])
def test_a_roll_reaches_any_number_of_pages_in_two_queries(
    trained, watch, copies, django_assert_num_queries
):
    maud = trained.character(trained.player, "Maud")
    start_play_session(trained.gm)
    seats = (trained.gm, trained.player, trained.teammate) * copies
    read = watch(*(Page(seat) for seat in seats))
    made = roll(trained.player, maud.pk, Attempt(formula="2d6"))
    with django_assert_num_queries(2):
        frames = read()
    assert [cards(frame) for frame in frames] == [[made.pk]] * len(seats)


@pytest.mark.parametrize(("field", "told"), [("granted_points", [1, 0]), ("gm_notes", [0, 0])])
def test_an_open_rolls_card_follows_only_edits_that_its_player_sees(trained, watch, field, told):
    maud = trained.character(trained.player, "Maud")
    trained.roll(maud, "open")
    read = watch(Page(trained.player), Page(trained.teammate))
    set_field(trained.gm, maud.pk, field, "2")
    assert [len(cards(frame or "")) for frame in read()] == told


def test_a_sheet_drawn_for_its_new_player_is_not_sent_to_its_last(trained, watch):
    maud = trained.character(trained.player, "Maud")
    pass_character(trained.gm, maud.pk, trained.teammate.pk, for_good=False)
    read = watch(Page(trained.player, maud.pk), Page(trained.teammate, maud.pk))
    pass_character(trained.gm, maud.pk, trained.player.pk, for_good=True)
    set_field(trained.player, maud.pk, "name", "Maud the Bold")
    owners, borrowers = read()
    assert "Maud the Bold" in owners
    assert borrowers == UNWELCOME


def test_a_flood_of_entries_costs_one_page(trained, watch, monkeypatch):
    monkeypatch.setattr(reader, "LONGEST_BATCH", 5)
    read = watch(Page(trained.player))
    made = [roll(trained.gm, None, Attempt(formula="1d6")).pk for _ in range(30)]
    [frame] = read()
    assert "feed" in parts(frame)
    assert cards(frame) == made[::-1][:FEED_LENGTH]
    assert read() == [None]


def test_an_erased_campaign_turns_its_watchers_away(trained):
    history, watcher = reader.HistoryReader(trained.campaign), Watcher(Page(trained.player), "")
    list(history.read([watcher], False))
    erase(trained.campaign)
    assert list(history.read([watcher], True)) == [(watcher, UNWELCOME)]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *[(name, 3) for name in ("strength", "level", "pool-{}", "max-{}", "granted_points")],
        *[(name, "Changed") for name in ("name", "notes", "gm_notes")],
        ("retired", True),
    ],
)
@pytest.mark.parametrize("system", ["x-in-6", "trained"])
def test_after_any_edit_the_open_pages_match_fresh_ones(db, system, field, value):
    table = Table.of(system)
    maud = table.character(table.player, "Maud")
    table.ask([maud], "climb", visibility="gm")
    pages = [Page(table.gm, is_screen=True), Page(table.player, maud.pk)]
    history, watchers = reader.HistoryReader(table.campaign), [Watcher(p, "") for p in pages]
    list(history.read(watchers, False))

    set_field(table.gm, maud.pk, field.format(table.sheet(maud).pools[-1].key), value)
    list(history.read(watchers, False))
    list(history.follow_up(watchers))

    for watcher in watchers:
        for part in watcher.page.fragments:
            if part == "feed" and watcher.page.is_screen:
                # Its only card is the request's, which travels in "results".
                assert watcher.page.render(part) in watcher.page.render("results")
            else:
                assert watcher.sent[part] == hash(watcher.page.render(part)), part


def test_only_the_borrower_is_told_of_a_loan(trained, watch):
    maud = trained.character(trained.player, "Maud")
    read = watch(Page(trained.teammate), Page(trained.player, maud.pk))
    pass_character(trained.player, maud.pk, trained.teammate.pk, for_good=False)
    borrower, lender = read()
    assert f"{trained.player.name} lent you the character Maud." in borrower
    assert f'href="{maud.get_absolute_url()}"' in borrower
    own = client_for(trained.teammate).get(trained.url("new-character")).text
    assert "<small>lent to you</small>" in own
    assert lender is None
