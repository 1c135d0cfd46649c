from django.core.management import CommandError

from characters.campaigns.models import Campaign


def find_campaign(slug: str) -> Campaign:
    if found := Campaign.objects.filter(slug=slug).first():
        return found
    known = ", ".join(Campaign.objects.order_by("slug").values_list("slug", flat=True)[:30])
    hint = f"Try: {known}" if known else "There are none yet."
    raise CommandError(f"No campaign has {slug!r} in its address. {hint}")
