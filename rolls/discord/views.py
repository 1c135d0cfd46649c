from collections.abc import Callable

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from characters.campaigns.access import gm_only
from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.campaigns.repeats import once
from characters.views.responses import empty_response
from rolls.discord import actions
from rolls.discord.addresses import read_address
from rolls.models import Entry
from skills.rules.refusal import Refusal


@sensitive_post_parameters("address")
@gm_only
@require_http_methods(["GET", "HEAD", "POST"])
def set_up(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Its form is a plain one, since the outbox would keep the address in the browser's storage."""
    refusal = None
    if request.method == "POST":
        try:
            actions.connect(seat, read_address(request.POST.get("address", "")))
        except Refusal as error:
            refusal = error
        else:
            return redirect("discord", seat.campaign.slug)
    context = {"seat": seat, "refusal": refusal, "site": settings.SITE_URL} | _state(seat)
    context["is_public"] = bool(settings.PUBLIC_URL)
    return render(request, "discord/page.html", context, status=422 if refusal else 200)


def _state(seat: Seat) -> dict[str, object]:
    if (webhook := actions.webhook_of(seat)) is None:
        return {}
    # A test that has not been worded yet must not pass for one that has arrived.
    tests = seat.campaign.entries.beside_rolls().filter(
        kind=Entry.Kind.TABLE,
        number__gt=webhook.cursor,
        event__in=(Event.DISCORD_CONNECTED, Event.DISCORD_TESTED),
    )
    return {"webhook": webhook, "waiting": tests.count() + webhook.posts.waiting().count()}


@gm_only
@require_POST
def act(request: HttpRequest, seat: Seat, action: Callable[[Seat], None]) -> HttpResponse:
    action(seat)
    return redirect("discord", seat.campaign.slug)


@gm_only
@require_POST
def post_recap(request: HttpRequest, seat: Seat, session_id: str) -> HttpResponse:
    once(request, actions.post_recap, seat, session_id)
    messages.info(request, "The players’ recap is on its way to Discord.")
    return empty_response(request, seat)
