from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.campaigns.access import seated
from characters.campaigns.models import Seat
from characters.campaigns.repeats import once
from characters.forms import ActionForm
from config.forms import LineField
from config.requests import is_htmx
from rolls.fragments.feed import into_feed
from rolls.history.moments import read_moment
from rolls.models import Entry, Visibility
from rolls.notes import actions
from rolls.visibility.feed_lines import lines_among


class NoteForm(ActionForm):
    text = LineField(label="Note", required=False)
    visibility = forms.ChoiceField(label="Who sees it", choices=Visibility.choices)


def _note_response(request: HttpRequest, seat: Seat, note: Entry) -> HttpResponse:
    if not is_htmx(request):
        return redirect("history", seat.campaign.slug)
    return HttpResponse(into_feed(seat.campaign.slug, lines_among(seat, [note.number])))


@seated
@require_POST
def write(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = NoteForm(request.POST).read()
    note = once(request, actions.write_note, seat, form["text"], form["visibility"])
    return _note_response(request, seat, note)


@seated
@require_POST
def withdraw(request: HttpRequest, seat: Seat) -> HttpResponse:
    written_at = read_moment(request.POST.get("written_at", ""))
    return _note_response(request, seat, once(request, actions.withdraw_note, seat, written_at))
