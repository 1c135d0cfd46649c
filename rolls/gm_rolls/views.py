"""The buttons of the GM's saved rolls, and the dialog that edits them."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from characters.campaigns.access import gm_only
from characters.campaigns.models import Seat
from characters.campaigns.repeats import once
from characters.fields import name_field, number_field
from characters.forms import ActionForm, key_field, switch_field
from characters.views.responses import empty_response
from rolls.forms import RollForm
from rolls.gm_rolls import actions
from rolls.gm_rolls.saved import LONGEST_NAME, MOST_SAVED, SavedRoll, saved_rolls
from rolls.views.responses import card_response


class OldRollForm(ActionForm):
    was = key_field("Roll")
    version = forms.CharField(required=False)


class SavedRollForm(OldRollForm):
    name = name_field(LONGEST_NAME)
    formula = forms.CharField(label="Formula")
    open = switch_field()
    place = number_field(1, MOST_SAVED, required=False)


@gm_only
@require_POST
def roll(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = RollForm(request.POST)
    made = once(request, actions.roll, seat, form.read()["saved"], form.attempt())
    return card_response(request, seat, made)


@gm_only
@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method == "POST":
        form = SavedRollForm(request.POST).read()
        typed = SavedRoll(form.pop("name"), form.pop("formula"), secret=not form.pop("open"))
        once(request, actions.save, seat, typed, **form)
        return empty_response(request, seat)
    context = {
        "slug": seat.campaign.slug,
        "rolls": saved_rolls(seat.campaign),
        "most": MOST_SAVED,
        "longest_name": LONGEST_NAME,
    }
    return render(request, "rolls/gm_rolls/_dialog.html", context)


@gm_only
@require_POST
def remove(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = OldRollForm(request.POST).read()
    once(request, actions.remove, seat, form["was"], form["version"])
    return empty_response(request, seat)
