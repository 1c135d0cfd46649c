import re

import pytest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import strip_tags

from skills.reference import reference_context
from tests.factories import SeatFactory, UserFactory


def page(ruleset):
    ruleset.refresh_from_db()
    return render_to_string("skills/_reference.html", reference_context(ruleset))


def percents(cells):
    return [int(cell.detail.removesuffix("%")) for cell in cells]


def test_x_in_6_odds_are_those_of_the_rules(x_in_six):
    tables = reference_context(x_in_six)
    assert percents(tables["odds"][1]) == [0, 0, 0, 17, 33, 50, 67]
    assert percents(tables["odds"][5]) == [33, 50, 67, 83, 100, 100, 100]
    assert [cell.words for cell in tables["odds"][3]] == [f"{n} in 6" for n in range(7)]
    assert tables["odds"][6] == [("35 in 36", "97%")]
    opposed = tables["opposed_odds"]
    assert [opposed[1][0].words, opposed[4][3].words, opposed[6][2].words] == ["14%", "39%", "92%"]
    assert tables["bands"][:2] == [("3", "−3"), ("4–5", "−2")]


def test_the_house_rule_changes_the_odds_and_the_text(x_in_six):
    assert "Only two ones succeed" not in page(x_in_six)
    x_in_six.no_sure_things = True
    x_in_six.save()
    odds = reference_context(x_in_six)["odds"]
    assert percents(odds[5]) == [33, 50, 67, 83, 97, 97, 97]
    assert (odds[1][0].words, odds[5][-1].words) == ("1 in 36", "35 in 36")
    assert "Only two ones succeed" in page(x_in_six)


def test_trained_bonuses_and_odds_are_those_of_the_rules(trained):
    tables = reference_context(trained)
    assert {(1, 5, 0), (2, 6, 1), (7, 11, 3), (20, 24, 10)} <= set(tables["bonuses"])
    assert tables["odds"]["Trained"]["+7"][1] == ("8+", "65–87%")
    assert tables["odds"]["Untrained"]["+0"][1] == ("15+", "30–43%")
    assert tables["odds"]["Trained"]["+9"][0] == ("any", "100%")
    assert tables["odds"]["Untrained"]["+0"][4] == ("none", "0%")


def test_rulings_credits_and_the_starter_notice_are_shown(trained, x_in_six):
    assert "Ruling</b> An NPC has only the Skill Points that the GM grants." in page(trained)
    assert "Spellchrome" in page(trained)
    assert "starter catalogue" in page(trained)
    assert "Ruiner of Worlds" in page(x_in_six)
    assert "James Young" in page(x_in_six)


def test_the_page_follows_the_rules_data(x_in_six):
    x_in_six.skills.filter(key="first-aid").update(name="Leech & <b>craft")
    x_in_six.skills.filter(key="sneak-attack").update(retired=True)
    assert '<a href="#skill-first-aid">Leech &amp; &lt;b&gt;craft</a>' in page(x_in_six)
    assert "Sneak Attack" not in page(x_in_six)


def words(ruleset):
    return " ".join(strip_tags(page(ruleset).replace("<div>", " ")).split())


def test_class_tables_rolls_and_items_are_shown_by_their_present_names(x_in_six):
    x_in_six.stats.filter(key="poison_save").update(name="Venom")
    x_in_six.items.filter(key="plate").update(retired=True)
    text = words(x_in_six)
    assert "4 8,000 Attack 5 Paralysis save 12 Venom 10 Breath save 13" in text
    assert "Poison 1d20 + WIS ≥ Venom" in text
    assert "Bow 1d6 damage · Ranged against Ranged AC · Uses Arrows" in text
    assert "Chain AC +4 while worn · Load +1" in text
    assert "Plate" not in text


def test_a_ruleset_with_no_classes_shows_its_lists_and_no_tables(trained):
    assert "Defence typed" in words(trained)
    assert "Class tables" not in words(trained)


@pytest.mark.parametrize("key", ["x-in-6", "trained", "classic"])
def test_a_player_reads_the_rules_and_every_link_has_its_anchor(client, db, key):
    seat = SeatFactory(campaign__ruleset=key)
    client.force_login(seat.user)
    text = client.get(reverse("campaign-rules", args=[seat.campaign.slug])).text
    ids = re.findall(r' id="([^"]+)"', text)
    anchors = set(ids)
    assert len(anchors) == len(ids)
    assert {f"skill-{skill.key}" for skill in seat.campaign.ruleset.skills.all()} <= anchors
    assert set(re.findall(r'href="#([^"]+)"', text)) <= anchors


def test_an_outsider_gets_404(client, db):
    slug = SeatFactory().campaign.slug
    client.force_login(UserFactory())
    assert client.get(reverse("campaign-rules", args=[slug])).status_code == 404
