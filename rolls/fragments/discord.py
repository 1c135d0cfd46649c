"""The GM's warning that posts are not reaching Discord."""

from django.db.models import Q
from django.utils.safestring import SafeString

from characters.campaigns.models import Seat
from characters.templatetags.remembered import remembered
from rolls.models import Webhook

FAILURES_WORTH_TELLING = 3  # Discord mostly gets over fewer by itself.


def render(seat: Seat) -> SafeString:
    is_failing = Q(is_gone=True) | Q(failures__gte=FAILURES_WORTH_TELLING)
    if not Webhook.objects.filter(is_failing, pk=seat.campaign_id).exists():
        return SafeString()
    return remembered("discord/_warning.html", slug=seat.campaign.slug)
