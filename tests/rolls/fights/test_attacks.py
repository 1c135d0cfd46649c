from characters.actions.health import damage
from characters.actions.staging import stage
from rolls.actions.applying import apply_roll
from rolls.actions.corrections import slips, undo_slip
from rolls.actions.rulings import reveal
from rolls.attempts import Attempt
from rolls.fights.attacks import Attack, attack
from rolls.fragments.roster import Roster, render
from rolls.history.verify import verify
from rolls.models import Tactic
from rolls.visibility import visible_rolls
from tests.rolls.fights.conftest import monsters
from tests.table import client_for, refused

OPENLY = Attempt(visibility="everyone")


def offers(table):
    rows = Roster(table.campaign).rows
    return [(row.weapon, row.target.name) for row in rows if row.can_attack]


def outcomes(table):
    rolls = table.campaign.rolls.order_by("number")
    return [(roll.character_name, roll.title, roll.aim.name, roll.outcome) for roll in rolls]


def test_monsters_spread_over_the_party_until_each_has_attacked(x_in_six, party, faces):
    goblins = monsters(x_in_six, count=3, attacks="Spear or bow")
    assert offers(x_in_six) == [("Spear", "Maud"), ("Spear", "Odo"), ("Spear", "Maud")]
    faces(10, 3)
    attack(x_in_six.gm, [Attack(goblins[0].pk, "Bow", party[1].pk)], OPENLY)
    assert offers(x_in_six)[0] == ("Bow", "Odo")
    damage(x_in_six.gm, party[1].pk, 99)
    assert offers(x_in_six) == [("Bow", "Maud"), ("Spear", "Maud"), ("Spear", "Maud")]


def test_all_attack_on_one_card_but_not_the_fallen_or_those_held_back(x_in_six, party, faces):
    goblins, (maud, odo) = monsters(x_in_six, count=4, attacks="Spear +1 d6"), party
    damage(x_in_six.gm, goblins[1].pk, 5)
    faces(11, 4, 10, 4)
    posted = {"attacker": [each.pk for each in goblins], "weapon": ["Spear"] * 4}
    posted |= {"victim": [maud.pk, maud.pk, "", odo.pk], "visibility": "everyone"}
    card = client_for(x_in_six.gm).post(x_in_six.url("attack"), posted).text
    assert outcomes(x_in_six) == [
        ("Goblin 1", "Spear", "Maud", "success"),
        ("Goblin 4", "Spear", "Odo", "failure"),
    ]
    assert card.count("<article") == 1
    with refused("Nobody is left"):
        attack(x_in_six.gm, [Attack(goblins[1].pk, "Spear", maud.pk)], OPENLY)


def test_two_claws_strike_together_and_everything_adds_the_bite(x_in_six, party, faces):
    [bear] = monsters(x_in_six, "Bear", attacks="2 claws +3 d4, bite +3 d8")
    faces(*[2, 1] * 5)
    attack(x_in_six.gm, [Attack(bear.pk, "Claws", party[0].pk)], OPENLY)
    attack(x_in_six.gm, [Attack(bear.pk, "", party[0].pk)], OPENLY)
    assert [title for _, title, *_ in outcomes(x_in_six)] == [*["Claws"] * 4, "Bite"]


def test_a_typed_bonus_keeps_the_natural_faces_where_the_rules_have_them(x_in_six, party, faces):
    [giant] = monsters(x_in_six, "Giant", attacks="Club +15 d4; Spit -15 d4")
    faces(1, 1, 20, 1)
    attack(x_in_six.gm, [Attack(giant.pk, "", party[0].pk)], OPENLY)
    assert [outcome for *_, outcome in outcomes(x_in_six)] == ["failure", "success"]


def test_trained_d20_has_no_natural_faces(trained, faces):
    maud = trained.character(trained.player, "Maud", **{"stat-defence": 10})
    [giant] = monsters(trained, "Giant", attacks="Club +15 d4")
    faces(1, 1)
    assert attack(trained.gm, [Attack(giant.pk, "", maud.pk)], OPENLY).outcome == "success"


def test_a_hidden_one_attacks_in_secret_whatever_is_chosen(x_in_six, party, faces):
    shown, hidden = (monsters(x_in_six, attacks="Spear", shown=is_it)[0] for is_it in (True, False))
    faces(15, 1, 15, 1)
    attack(x_in_six.gm, [Attack(each.pk, "Spear", party[0].pk) for each in (shown, hidden)], OPENLY)
    assert [roll.character for roll in visible_rolls(x_in_six.player)] == [shown]


def test_the_rows_take_the_same_queries_however_many_there_are(
    x_in_six, party, django_assert_num_queries
):
    for count in (1, 29):
        monsters(x_in_six, count=count, attacks="Spear")
        with django_assert_num_queries(4):
            render(x_in_six.gm)


def test_only_an_attack_that_was_made_is_remembered(x_in_six, party, faces):
    first, second = monsters(x_in_six, count=2, attacks="Spear")
    faces(2, 1)
    attacks = [Attack(first.pk, "Spear", party[0].pk), Attack(second.pk, "Axe", "nobody")]
    attack(x_in_six.gm, attacks, OPENLY)
    assert [tactic.pk for tactic in Tactic.objects.all()] == [first.pk]


def test_an_npcs_search_takes_none_of_the_partys_time(x_in_six, faces):
    faces(1)
    x_in_six.roll(x_in_six.npc("Guard"), "search")
    assert not x_in_six.campaign.entries.filter(kind="clock").exists()


def test_whoever_applied_a_hit_can_take_it_back_and_apply_half(x_in_six, party, faces):
    [goblin], maud = monsters(x_in_six, attacks="Spear"), party[0]
    faces(19, 4)
    hit = attack(x_in_six.gm, [Attack(goblin.pk, "Spear", maud.pk)], OPENLY)
    apply_roll(x_in_six.gm, hit.pk)
    assert not [slip for slip in slips(x_in_six.player, maud) if slip.roll_id]
    undo_slip(x_in_six.gm, maud.pk, slips(x_in_six.gm, maud)[0].at)
    assert x_in_six.grit(maud) == 4
    apply_roll(x_in_six.player, hit.pk, half=True)
    assert (x_in_six.grit(maud), slips(x_in_six.player, maud)[0].roll_id) == (2, hit.pk)


def test_a_revealed_attack_has_the_number_that_its_monster_was_shown_under(x_in_six, party, faces):
    last = monsters(x_in_six, "Wolf", 3, attacks="Bite d4", shown=False)[-1]
    faces(2, 1)
    bite = attack(x_in_six.gm, [Attack(last.pk, "Bite", party[0].pk)], OPENLY)
    stage(x_in_six.gm, [last.pk], "shown", to=True)
    reveal(x_in_six.gm, bite.pk)
    addresses = (x_in_six.url("history"), x_in_six.url("roll", bite.pk))
    for address in (*addresses, x_in_six.url("export-history", "json")):
        page = client_for(x_in_six.player).get(address).getvalue().decode()
        assert ("Wolf 1" in page, "Wolf 3" in page) == (True, False)
    assert not verify(x_in_six.campaign).faults
