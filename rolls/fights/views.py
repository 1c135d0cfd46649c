"""The GM's dialogs and buttons for monsters and fights."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from characters.campaigns.access import gm_only
from characters.campaigns.models import Seat
from characters.campaigns.repeats import once
from characters.views.responses import empty_response
from config.names import listed
from rolls.fights import actions, attacks, forms, monsters
from rolls.fights.order import require_order
from rolls.fragments import roster
from rolls.fragments.grid import pinned_skills
from rolls.models import Fight, Monster
from rolls.views.responses import card_response
from skills.catalogues import catalogue_of


@gm_only
@require_http_methods(["GET", "POST"])
def add_monsters(request: HttpRequest, seat: Seat) -> HttpResponse:
    catalogue = catalogue_of(seat.campaign.ruleset)
    if request.method == "GET":
        return _monster_dialog(request, seat, Monster(), earlier=seat.campaign.monsters.all())
    once(request, monsters.add_monsters, seat, forms.MonsterForm(request.POST, catalogue).monster())
    return empty_response(request, seat)


@gm_only
@require_http_methods(["GET", "POST"])
def earlier_monster(request: HttpRequest, seat: Seat, monster_id: str) -> HttpResponse:
    if request.method == "GET":
        return _monster_dialog(
            request, seat, get_object_or_404(seat.campaign.monsters, pk=monster_id)
        )
    action = monsters.forget if "forget" in request.POST else monsters.add_again
    once(request, action, seat, monster_id)
    return empty_response(request, seat)


def _monster_dialog(
    request: HttpRequest, seat: Seat, monster: Monster, earlier: object = ()
) -> HttpResponse:
    stats = forms.stats_to_ask(catalogue_of(seat.campaign.ruleset))
    context = {
        "slug": seat.campaign.slug,
        "monster": monster,
        "earlier": earlier,
        "stats": [(stat, monster.stats.get(stat.key)) for stat in stats],
    }
    return render(request, "fights/_monsters.html", context)


@gm_only
@require_http_methods(["GET", "POST"])
def start_fight(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method == "GET":
        context = {
            "roster": roster.Roster(seat.campaign),
            "sharings": Fight.Sharing.choices,
            "sharing": actions.last_sharing(seat),
        }
        return render(request, "fights/_start.html", context)
    form = forms.StartForm(request.POST).read()
    once(request, actions.start_fight, seat, form["who"], form["sharing"])
    return empty_response(request, seat)


@gm_only
@require_http_methods(["GET", "POST"])
def end_fight(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method == "GET":
        order = require_order(seat.campaign)
        slain = [each.character for each in order.present if each.is_down and each.character.is_npc]
        names = listed([npc.name for npc in slain])
        context = {"slug": seat.campaign.slug, "order": order, "slain": slain, "names": names}
        return render(request, "fights/_end.html", context)
    form = forms.EndForm(request.POST).read()
    once(request, actions.end_fight, seat, form["fight"], form["who"])
    return empty_response(request, seat)


@gm_only
@require_POST
def pass_turn(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = forms.TurnForm(request.POST).read()
    turn = (form["moment"], form["from_screen"])
    if form["back"]:
        once(request, actions.previous_turn, seat, *turn)
    else:
        once(request, actions.next_turn, seat, *turn, reroll=form["reroll"])
    return empty_response(request, seat)


@gm_only
@require_POST
def join_fight(request: HttpRequest, seat: Seat) -> HttpResponse:
    once(request, actions.join_fight, seat, forms.WhoForm(request.POST).read()["who"])
    return empty_response(request, seat)


@gm_only
@require_POST
def change_place(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    if "leave" in request.POST:
        once(request, actions.leave_fight, seat, character_id)
    else:
        initiative = forms.InitiativeForm(request.POST).read()["initiative"]
        once(request, actions.set_initiative, seat, character_id, initiative)
    return empty_response(request, seat)


@gm_only
@require_safe
def row_panel(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    """All that can be done with one row. With `attack`, only its attacks, or its whole kind's."""
    everyone = roster.Roster(seat.campaign)
    character = get_object_or_404(seat.campaign.characters, pk=character_id)
    row = everyone.row_of(character)
    kin = [each for each in everyone.rows if row.is_npc and each.is_npc and each.kind == row.kind]
    sheet = everyone.sheets[row.id]
    context = {
        "slug": seat.campaign.slug,
        "row": row,
        "kin": kin,
        "character": sheet.character,
        "targets": everyone.targets_of(row),
        "checks": [sheet.row_of(skill) for skill in pinned_skills(seat.campaign)],
    }
    part = {"one": "attack", "all": "all_attack"}.get(request.GET.get("attack", ""), "row")
    return render(request, f"fights/_{part}.html", context)


@gm_only
@require_POST
def attack(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = forms.AttacksForm(request.POST)
    roll = once(request, attacks.attack, seat, form.attacks(), form.attempt())
    return card_response(request, seat, roll)
