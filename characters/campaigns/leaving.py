"""Deleting an account. Its seats stay, because characters and history belong to them."""

from contextlib import ExitStack

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Q, QuerySet

from characters.campaigns.actions import shelve
from characters.campaigns.events import Event, announce
from characters.campaigns.models import Campaign, Departure, Device, Seat
from characters.campaigns.seating import turn_out
from characters.campaigns.writes import writing
from config.accounts.models import User
from skills.rules.refusal import Refusal

ONLY_HOST = "This is the only host's account. Make someone else a host in the admin site first."


def shared_seats(user: User) -> QuerySet[Seat]:
    """These stay with their other devices, which the account has no say over."""
    others = Q(pk__in=Device.objects.exclude(user=user).values("seat")) | ~Q(user=user)
    return Seat.objects.of(user).filter(others)


def run_alone(user: User) -> QuerySet[Campaign]:
    """The campaigns in play that have no other GM."""
    other_gms = Seat.objects.filter(is_gm=True, user__isnull=False).exclude(user=user)
    own = user.seats.filter(is_gm=True).exclude(pk__in=shared_seats(user))
    run = Campaign.objects.filter(seats__in=own, archived=False)
    return run.exclude(pk__in=other_gms.values("campaign")).order_by("name")


def obstacles(user: User, *, by_host: bool = False) -> list[str]:
    """A host cannot wait for an unwelcome GM to hand their tables over."""
    found = [ONLY_HOST] if user.is_only_host() else []
    if not by_host:
        others = Seat.objects.filter(user__isnull=False).exclude(user=user)
        found += [
            f"You are the only GM of {campaign}. Make someone else a GM there, or archive it."
            for campaign in run_alone(user).filter(pk__in=others.values("campaign"))
        ]
    return found


def delete_account(user: User, *, by_host: bool = False) -> None:
    """A campaign that this leaves with no GM is archived."""
    gone = Departure.objects.filter(user=user).exclude(reason=Departure.Reason.CUT_OFF)
    # An empty seat still bears the name of whoever left it.
    named = Seat.objects.of(user) | Seat.objects.filter(user=None, pk__in=gone.values("seat"))
    with writing(None), ExitStack() as locks:
        for campaign_id in sorted(set(named.values_list("campaign", flat=True))):
            locks.enter_context(writing(campaign_id))
        if found := obstacles(user, by_host=by_host):
            raise Refusal(" ".join(found))
        for gm in user.seats.filter(campaign__in=run_alone(user)):
            shelve(gm)
        for seat in shared_seats(user):
            turn_out(seat, [user.pk], Departure.Reason.CUT_OFF)
            announce(seat, Event.DEVICE_DELETED)
        for seat in named:
            seat.name = _name_in_place_of(seat)
            seat.save(update_fields=["name"])
            turn_out(seat, seat.sitters, Departure.Reason.LEFT)
            announce(seat, Event.ACCOUNT_DELETED)
        # The admin site's log names whatever was edited there.
        kind = ContentType.objects.get_for_model(User)
        LogEntry.objects.filter(content_type=kind, object_id=str(user.pk)).delete()
        User.objects.filter(pk=user.pk).delete()


def _name_in_place_of(seat: Seat) -> str:
    place = Seat.objects.filter(campaign=seat.campaign_id, pk__lte=seat.pk).count()
    return f"Former {'GM' if seat.is_gm else 'player'} {place}"
