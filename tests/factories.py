import factory
from factory.django import DjangoModelFactory, Password

from characters.campaigns.models import Campaign, Seat
from config.accounts.models import User
from skills.models import Ruleset


class UserFactory(DjangoModelFactory):
    """A guest, unless given a `password`."""

    class Meta:
        model = User

    username = factory.Sequence(lambda n: f"person{n}")
    name = factory.Sequence(lambda n: f"Person {n}")
    password = Password(None)


class CampaignFactory(DjangoModelFactory):
    """`ruleset` is a Ruleset, or the key of a shipped one."""

    class Meta:
        model = Campaign

    name = factory.Sequence(lambda n: f"Campaign {n}")
    slug = factory.Sequence(lambda n: f"campaign-{n}")
    ruleset = factory.Transformer(
        "x-in-6",
        transform=lambda key: Ruleset.objects.get(key=key) if isinstance(key, str) else key,
    )


class SeatFactory(DjangoModelFactory):
    class Meta:
        model = Seat

    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(UserFactory)
    name = factory.LazyAttribute(lambda seat: seat.user.name)
