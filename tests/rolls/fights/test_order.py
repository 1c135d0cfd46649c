import pytest

from characters.actions.health import damage, heal
from characters.actions.staging import stage
from rolls.fights import actions
from rolls.fights.order import order_of
from rolls.fragments import prompts
from rolls.fragments.home import overview
from rolls.fragments.page import Page
from rolls.fragments.roster import Roster
from rolls.live.hub import Watcher
from rolls.live.reader import HistoryReader
from rolls.sessions.markdown import table_markdown
from rolls.visibility import visible_rolls
from rolls.visibility.fights import seen_order
from tests.rolls.fights.conftest import monsters
from tests.table import fresh, refused


def start(table, sharing="kinds"):
    everyone = table.campaign.characters.values_list("pk", flat=True)
    actions.start_fight(table.gm, list(everyone), sharing)


def order(table):
    return [(row.name, row.initiative) for row in Roster(table.campaign).rows]


def acting(table):
    roster = Roster(table.campaign)
    return roster.order.fight.round, roster.acting


def next_turn(table, **how):
    actions.next_turn(table.gm, order_of(table.campaign).moment, **how)
    return acting(table)


def back(table):
    actions.previous_turn(table.gm, order_of(table.campaign).moment)
    return acting(table)


@pytest.fixture
def fight(x_in_six, party, faces):
    """Odo, then two goblins, then Maud."""
    goblins = monsters(x_in_six, count=2)
    faces(1, 6, 4)
    start(x_in_six)
    return goblins


def test_a_kind_shares_a_roll_and_a_turn(x_in_six, fight):
    assert order(x_in_six) == [("Odo", 6), ("Goblin 1", 4), ("Goblin 2", 4), ("Maud", 1)]
    assert acting(x_in_six) == (1, "Odo")
    assert [next_turn(x_in_six) for _ in range(3)] == [(1, "2 × Goblin"), (1, "Maud"), (2, "Odo")]
    assert len({roll.request_id for roll in x_in_six.campaign.rolls.all()}) == 1


def test_sides_may_share_and_the_party_wins_a_tie(x_in_six, party, faces):
    monsters(x_in_six, count=2)
    monsters(x_in_six, "Ogre")
    faces(3, 3)
    start(x_in_six, "sides")
    assert acting(x_in_six) == (1, "Maud and Odo")
    assert next_turn(x_in_six) == (1, "2 × Goblin and Ogre")
    assert actions.last_sharing(x_in_six.gm) == "sides"


def test_everyone_may_roll_and_ties_go_by_number(x_in_six, faces):
    monsters(x_in_six, count=10)
    faces(*[2] * 10)
    start(x_in_six, "nobody")
    assert [name for name, _ in order(x_in_six)] == [f"Goblin {n}" for n in range(1, 11)]
    assert next_turn(x_in_six) == (1, "Goblin 2")


def test_trained_d20_adds_dexterity(trained, faces):
    trained.character(trained.player, "Maud", dexterity=16)
    faces(10)
    start(trained)
    assert order(trained) == [("Maud", 13)]


def test_the_fallen_are_skipped_until_they_are_healed(x_in_six, fight):
    for goblin in fight:
        damage(x_in_six.gm, goblin.pk, 5)
    assert [next_turn(x_in_six) for _ in range(2)] == [(1, "Maud"), (2, "Odo")]
    heal(x_in_six.gm, fight[1].pk, 1)
    assert next_turn(x_in_six) == (2, "Goblin 2")


def test_the_turn_passes_from_someone_who_leaves_or_waits(x_in_six, party, fight):
    actions.leave_fight(x_in_six.gm, party[1].pk)
    assert order(x_in_six)[-1] == ("Odo", None)
    assert acting(x_in_six) == (1, "2 × Goblin")
    next_turn(x_in_six)
    actions.set_initiative(x_in_six.gm, fight[0].pk, 0)
    actions.set_initiative(x_in_six.gm, party[0].pk, -1)
    assert [acting(x_in_six), next_turn(x_in_six)] == [(1, "Goblin 1"), (1, "Maud")]


def test_the_fallen_stay_to_be_counted(x_in_six, fight):
    damage(x_in_six.gm, fight[0].pk, 5)
    with refused("among the fallen"):
        actions.leave_fight(x_in_six.gm, fight[0].pk)


def test_a_round_that_is_taken_back_is_not_in_the_recap(x_in_six, fight):
    for _ in range(3):
        next_turn(x_in_six)
    back(x_in_six)
    actions.end_fight(x_in_six.gm, order_of(x_in_six.campaign).fight.pk)
    assert "The fight: 1 round against" in table_markdown(x_in_six.campaign)


@pytest.mark.parametrize("hidden", [0, 1])
def test_typed_initiative_goes_alike_with_a_hidden_npc_at_the_top(
    x_in_six, party, fight, faces, hidden
):
    faces(*[1] * hidden)
    for lurker in monsters(x_in_six, "Lurker", shown=False) if hidden else ():
        actions.set_initiative(x_in_six.gm, lurker.pk, 7)
    actions.set_initiative(x_in_six.gm, party[0].pk, 9)
    assert seen_order(x_in_six.player).acting == "Maud"


def test_latecomers_roll_or_share_and_the_turn_stays(x_in_six, fight, faces):
    next_turn(x_in_six)
    monsters(x_in_six)
    faces(5, 2)
    monsters(x_in_six, "Ogre")
    wren = x_in_six.character(x_in_six.player, "Wren")
    for _ in range(2):
        actions.join_fight(x_in_six.gm, [wren.pk])
    assert order(x_in_six)[1] == ("Ogre", 5)
    assert order(x_in_six)[4:] == [("Goblin 3", 4), ("Wren", 2), ("Maud", 1)]
    assert acting(x_in_six) == (1, "3 × Goblin")


def test_two_taps_on_the_same_turn_pass_it_once(x_in_six, fight):
    moment = order_of(x_in_six.campaign).moment
    actions.next_turn(x_in_six.gm, moment)
    with refused("already moved on"):
        actions.next_turn(x_in_six.gm, moment)
    with refused("already begun"):
        start(x_in_six)


def test_taps_that_one_page_has_queued_all_count(x_in_six, fight):
    moment = order_of(x_in_six.campaign).moment
    for _ in range(2):
        actions.next_turn(x_in_six.gm, moment, "one page")
    assert acting(x_in_six) == (1, "Maud")
    with refused("already moved on"):
        actions.next_turn(x_in_six.gm, moment, "another")


def test_a_turn_can_be_taken_back_even_over_a_round(x_in_six, fight):
    with refused("first turn"):
        back(x_in_six)
    for _ in range(3):
        next_turn(x_in_six)
    assert [back(x_in_six) for _ in range(2)] == [(1, "Maud"), (1, "2 × Goblin")]
    assert seen_order(x_in_six.player).acting == "2 × Goblin"


def test_initiative_can_be_typed_or_rolled_again(x_in_six, party, fight, faces):
    actions.set_initiative(x_in_six.gm, party[0].pk, 9)
    assert acting(x_in_six) == (1, "Maud")
    faces(2, 3, 6)
    assert next_turn(x_in_six, reroll=True) == (2, "2 × Goblin")
    assert order(x_in_six)[2:] == [("Odo", 3), ("Maud", 2)]


def test_a_player_is_told_of_their_turn(x_in_six, fight):
    assert not seen_order(x_in_six.player).mine_to_act
    assert seen_order(x_in_six.player).up_next == "2 × Goblin"
    assert [each.name for each in seen_order(x_in_six.teammate).mine_to_act] == ["Odo"]
    assert "Your turn" in prompts.render(x_in_six.teammate, is_elsewhere=True)
    assert overview(x_in_six.teammate).errands[0].words == "It is Odo’s turn"


def test_a_hidden_npc_has_a_turn_that_players_do_not_see_until_it_is_shown(x_in_six, fight, faces):
    faces(5)
    [lurker] = monsters(x_in_six, "Lurker", shown=False)
    before = seen_order(x_in_six.player)
    assert next_turn(x_in_six) == (1, "Lurker")
    assert seen_order(x_in_six.player) == before
    assert not visible_rolls(x_in_six.player).filter(character=lurker).exists()
    stage(x_in_six.gm, [lurker.pk], "shown", to=True)
    assert seen_order(x_in_six.player).acting == "Lurker"
    faces(5)
    monsters(x_in_six, "Ogre", shown=False)
    assert next_turn(x_in_six) == (1, "Ogre")
    assert seen_order(x_in_six.player).acting == "Lurker"


def test_a_surprise_that_was_won_outlasts_the_start(x_in_six, party, faces):
    [guard] = monsters(x_in_six, "Guard")
    faces(1, 6, 1, 2, 3)
    x_in_six.roll(party[0], "stealth", mode="sneak", target=guard.pk)
    start(x_in_six)
    assert x_in_six.marks(party[0]) == [("surprised", "Guard")]


def test_the_end_records_who_fell_and_clears_only_those_still_down(x_in_six, party, fight, faces):
    faces(5)
    [lurker] = monsters(x_in_six, "Lurker", shown=False)
    for each in (fight[0], lurker, party[0]):
        damage(x_in_six.gm, each.pk, 99)
    fight_id = order_of(x_in_six.campaign).fight.pk
    actions.end_fight(x_in_six.gm, fight_id, [each.pk for each in (*fight, lurker)])
    ends = x_in_six.campaign.entries.filter(event__startswith="fight.ended").order_by("number")
    fallen = [(end.public, [name for _, name in end.record.facts["fallen"]]) for end in ends]
    assert fallen == [(False, ["Lurker"]), (True, ["Goblin 1", "Maud"])]
    assert [fresh(each).retired for each in (*fight, lurker)] == [True, False, True]
    assert seen_order(x_in_six.player) is None
    with refused("The fight is over"):
        actions.end_fight(x_in_six.gm, fight_id)


def test_a_turn_reaches_a_player_who_is_reading_another_page(x_in_six, fight):
    reader, watcher = (
        HistoryReader(x_in_six.campaign),
        Watcher(Page(x_in_six.player, is_elsewhere=True), ""),
    )
    assert "Your turn" not in str(list(reader.read([watcher], False)))
    for _ in range(2):
        next_turn(x_in_six)
    assert "Your turn" in str(list(reader.read([watcher], False)))
