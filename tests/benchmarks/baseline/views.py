import hashlib
import secrets

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.template import Context, Engine

from characters.campaigns.models import Seat
from tests.benchmarks.baseline.models import Link
from tests.benchmarks.baseline.sockets import push

_CARD = Engine().from_string('<article id="roll-{{ id }}">{{ text }}</article>')


@login_required
def roll(request, slug):
    seats = Seat.objects.values_list("campaign_id", "name")
    campaign, name = get_object_or_404(seats, user=request.user.pk, campaign__slug=slug)
    text = f"{name} rolled {secrets.randbelow(20) + 1} for {request.POST['skill']}"
    with transaction.atomic():
        chain = Link.objects.filter(campaign=campaign).order_by("-number")
        number, previous = chain.values_list("number", "hash").first() or (0, "")
        sealed = hashlib.sha256(f"{previous}\n{text}".encode()).hexdigest()
        Link.objects.create(campaign=campaign, number=number + 1, text=text, hash=sealed)
    html = _CARD.render(Context({"id": sealed[:12], "text": text}))
    push(slug, html)
    return HttpResponse(html)
