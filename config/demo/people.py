"""The demo's accounts, and how to tell them from real people's."""

from characters.campaigns.models import Campaign, Seat
from config.accounts.models import User
from config.demo.stories import GM, PEOPLE, STORIES
from skills.rules.refusal import Refusal

_ELSEWHERE = "Nothing was changed. Set BOXCARS_DATA to another folder, and run the demo there."
_SLUGS = [story.slug for story in STORIES]


def _arrival(username: str) -> str:
    """Anyone can take a username, but no form sets `arrival`, and a visitor's is a digest."""
    return f"boxcars demo: {username}"


def find_or_make_people() -> dict[str, User]:
    """By the username that each began with. Refused if a name of the demo's is someone else's."""
    people = {}
    for username, name in PEOPLE.items():
        user = User.objects.filter(arrival=_arrival(username)).first()
        if user is None and User.objects.filter(username=username).exists():
            raise Refusal(f"The account {username} is not the demo's. {_ELSEWHERE}")
        people[username] = user or User.objects.create_user(
            username, name=name, arrival=_arrival(username)
        )
    for campaign in Campaign.objects.filter(slug__in=_SLUGS):
        founder = campaign.seats.first()
        if founder is None or founder.user != people[GM] or not founder.is_gm:
            raise Refusal(f"The campaign {campaign.slug} is not the demo's. {_ELSEWHERE}")
    return people


def is_adopted(user: User) -> bool:
    """Whether someone has made a demo account their own, so that it opens more than the demo."""
    elsewhere = Seat.objects.of(user).exclude(campaign__slug__in=_SLUGS)
    return user.has_usable_password() or user.is_staff or user.is_superuser or elsewhere.exists()
