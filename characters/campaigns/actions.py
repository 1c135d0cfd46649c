"""Every write that changes who sits at a table, or who may come to it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.shortcuts import get_object_or_404
from django.utils.text import slugify

from characters.campaigns import claims, seating
from characters.campaigns.access import require_gm
from characters.campaigns.events import Event, announce
from characters.campaigns.models import (
    Campaign,
    Claim,
    Departure,
    Invitation,
    Seat,
    invitation_expiry,
)
from characters.campaigns.writes import writing
from config.accounts.actions import Visitor, name_if_nameless
from config.accounts.models import User
from config.names import first_free
from skills.models import Ruleset
from skills.rules.refusal import Refusal

MOST_CAMPAIGNS = 100  # That one person runs, archived or not.
MOST_PEOPLE = 100
MOST_SEATS = 1000  # Those that people have left included.
MOST_CLAIMS = 20
MOST_DEVICES = 20  # Of one seat.


class NameTaken(Refusal):
    """Most often this is a player who has come back on a new device."""

    def __init__(self, seat: Seat) -> None:
        super().__init__(
            f"Someone called {seat.name} is already at this table."
            if seat.user_id
            else f"{seat.name} is no longer at this table, and their seat is kept for them."
        )
        self.seat = seat


def create_campaign(user: User, name: str, ruleset: Ruleset, slug: str | None = None) -> Seat:
    """Return the GM's seat. Asking again for the same campaign does not make a second."""
    with writing(None):
        run = Seat.objects.of(user).filter(is_gm=True)
        same = run.filter(campaign__name=name, campaign__ruleset=ruleset, campaign__archived=False)
        if gm := (same.filter(campaign__slug=slug) if slug else same).first():
            return gm
        if run.count() >= MOST_CAMPAIGNS:
            raise Refusal(f"You already run {MOST_CAMPAIGNS} campaigns. Ask the host to erase one.")
        campaign = Campaign.objects.create(
            name=name, ruleset=ruleset, slug=slug or _free_slug(name)
        )
        gm = campaign.seats.create(user=user, name=str(user)[:40], is_gm=True)
        Invitation.objects.create(campaign=campaign)
        announce(gm, Event.CAMPAIGN_STARTED)
        return gm


def rename_campaign(gm: Seat, name: str) -> None:
    """Its address stays, because people have bookmarked it."""
    with _as_gm(gm):
        campaign = Campaign.objects.get(pk=gm.campaign_id)
        if campaign.name != name:
            announce(gm, Event.CAMPAIGN_RENAMED, names=[campaign.name, name])
            campaign.name = name
            campaign.save(update_fields=["name"])


def add_seat(campaign: Campaign, user: User, name: str) -> Seat:
    """Someone who already has a seat here keeps it."""
    with writing(campaign.pk):
        if seat := campaign.seats.of(user).first():
            return seat
        _require_free_name(campaign, name)
        _require_room(campaign)
        Claim.objects.filter(seat__campaign=campaign, user=user).delete()
        seat = campaign.seats.create(user=user, name=name)
        name_if_nameless(user, name)
        announce(seat, Event.JOINED)
        return seat


def join(invitation: Invitation, visitor: Visitor, name: str) -> Seat:
    with _invited(invitation):
        return add_seat(invitation.campaign, visitor.account(name), name)


def rename_seat(seat: Seat, name: str) -> None:
    with writing(seat.campaign_id):
        _require_free_name(seat.campaign, name, apart_from=seat)
        if Seat.objects.filter(pk=seat.pk).exclude(name=name).update(name=name):
            seat.name = name
            announce(seat, Event.RENAMED)


def renew_invitation(gm: Seat) -> None:
    """An open invitation keeps its link. One that has lapsed or was revoked gets a new link."""
    with _as_gm(gm):
        invitations = Invitation.objects.filter(campaign=gm.campaign)
        if not invitations.open().update(expires=invitation_expiry()):
            invitations.delete()
            Invitation.objects.create(campaign=gm.campaign)
        announce(gm, Event.INVITATION_RENEWED)


def revoke_invitation(gm: Seat) -> None:
    with _as_gm(gm):
        deleted, _ = Invitation.objects.filter(campaign=gm.campaign).delete()
        if deleted:
            announce(gm, Event.INVITATION_REVOKED)


def claim_seat(invitation: Invitation, visitor: Visitor, seat_id: int) -> Claim:
    """Ask the GM for a player's seat. A person asks for one seat at a time.

    Nobody knows yet who is asking, so this names no account and makes no entry in the history.
    """
    campaign = invitation.campaign
    with _invited(invitation):
        seat = get_object_or_404(campaign.seats, pk=seat_id)
        if seat.is_gm:
            raise Refusal("A GM's seat cannot be claimed. Sign in, or ask the host for a link.")
        if len(seat.sitters) >= MOST_DEVICES:
            raise Refusal(f"That seat has {MOST_DEVICES} devices. Ask the GM to cut one off.")
        user = visitor.account("")
        if campaign.seats.of(user).exists():
            raise Refusal("You already have a seat at this table.")
        if claim := claims.waiting().filter(seat=seat, user=user).first():
            return claim
        Claim.objects.filter(seat__campaign=campaign, user=user).delete()
        if len(claims.pending_claims(campaign)) >= MOST_CLAIMS:
            raise Refusal(f"{MOST_CLAIMS} people are waiting already. Ask the GM to answer them.")
        return Claim.objects.create(seat=seat, user=user)


def approve_claim(gm: Seat, claim_id: int) -> None:
    """Add a device to the seat. It gets nothing of anyone's account, or of their other tables."""
    with _as_gm(gm):
        claim = _waiting_claim(gm, claim_id)
        seating.let_in(claim)
        name_if_nameless(claim.user, claim.seat.name)
        announce(gm, Event.CLAIM_APPROVED, seat=claim.seat.pk)


def decline_claim(gm: Seat, claim_id: int) -> None:
    with _as_gm(gm):
        claim = _waiting_claim(gm, claim_id)
        claim.delete()
        announce(gm, Event.CLAIM_DECLINED, seat=claim.seat.pk)


def cut_off(gm: Seat, seat_id: int, user_id: int) -> Seat:
    with _as_gm(gm):
        seat = get_object_or_404(gm.campaign.seats, pk=seat_id)
        if _drop_device(seat, user_id):
            announce(gm, Event.DEVICE_CUT_OFF, seat=seat.pk)
        return seat


def give_up_device(seat: Seat, user: User) -> None:
    with writing(seat.campaign_id):
        seat.refresh_from_db()
        if _drop_device(seat, user.pk):
            announce(seat, Event.DEVICE_GIVEN_UP)


def set_gm(gm: Seat, seat_id: int, is_gm: bool) -> Seat:
    with _as_gm(gm):
        seat = get_object_or_404(gm.campaign.seats, pk=seat_id)
        if seat.is_gm == is_gm:
            return seat
        if seat.user_id is None:
            raise Refusal(f"{seat.name} has left this table.")
        _require_another_gm(seat)
        seat.is_gm = is_gm
        seat.save(update_fields=["is_gm"])
        # A request made for a player's seat must not be granted a GM's.
        seat.claims.all().delete()
        announce(gm, Event.MADE_GM if is_gm else Event.MADE_PLAYER, seat=seat.pk)
        return seat


def remove_player(gm: Seat, seat_id: int) -> Seat:
    with _as_gm(gm):
        seat = get_object_or_404(gm.campaign.seats, pk=seat_id)
        if seat.user_id is not None:
            _require_another_gm(seat)
            seating.turn_out(seat, seat.sitters, Departure.Reason.REMOVED)
            announce(gm, Event.REMOVED, seat=seat.pk)
        return seat


def leave(seat: Seat, user: User) -> None:
    """The seat's other devices leave too."""
    with writing(seat.campaign_id):
        seat.refresh_from_db()
        if user.pk in seat.sitters:
            _require_another_gm(seat)
            seating.turn_out(seat, seat.sitters, Departure.Reason.LEFT)
            announce(seat, Event.LEFT)


def archive(gm: Seat) -> None:
    with _as_gm(gm):
        shelve(gm)


def reopen(gm: Seat) -> None:
    """The old invitation stays dead."""
    with _as_gm(gm):
        if Campaign.objects.filter(pk=gm.campaign_id, archived=True).update(archived=False):
            announce(gm, Event.REOPENED)


def appoint_gm(seat: Seat) -> None:
    """The host's remedy for a campaign whose last GM's account is gone."""
    with writing(seat.campaign_id):
        if Seat.objects.filter(pk=seat.pk, user__isnull=False).update(is_gm=True):
            seat.claims.all().delete()
            announce(seat, Event.APPOINTED_GM)


def shelve(gm: Seat) -> None:
    """Archive the campaign and shut its door. Call inside `writing`."""
    if Campaign.objects.filter(pk=gm.campaign_id, archived=False).update(archived=True):
        Invitation.objects.filter(campaign=gm.campaign_id).delete()
        Claim.objects.filter(seat__campaign=gm.campaign_id).delete()
        announce(gm, Event.ARCHIVED)


def _drop_device(seat: Seat, user_id: int) -> bool:
    """Whether it was still there to drop."""
    sitters = seat.sitters
    if user_id not in sitters:
        return False
    if len(sitters) == 1:
        raise Refusal(f"That is now the only device of {seat.name}, so it stays with the seat.")
    seating.turn_out(seat, [user_id], Departure.Reason.CUT_OFF)
    return True


@contextmanager
def _as_gm(gm: Seat) -> Iterator[None]:
    with writing(gm.campaign_id):
        # Another GM may have demoted this one since the request began.
        require_gm(Seat.objects.get(pk=gm.pk))
        yield


@contextmanager
def _invited(invitation: Invitation) -> Iterator[None]:
    with writing(invitation.campaign_id):
        if not Invitation.objects.open().filter(token=invitation.token).exists():
            raise Refusal("That invitation is no longer open. Ask the GM for a new one.")
        yield


def _waiting_claim(gm: Seat, claim_id: int) -> Claim:
    if claim := claims.waiting().filter(pk=claim_id, seat__campaign=gm.campaign).first():
        return claim
    raise Refusal("That request is no longer waiting. It was answered, or it has lapsed.")


def _require_another_gm(seat: Seat) -> None:
    if seat.is_only_gm():
        raise Refusal("A campaign needs a GM. Make someone else a GM first.")


def _require_room(campaign: Campaign) -> None:
    if campaign.seats.filter(user__isnull=False).count() >= MOST_PEOPLE:
        raise Refusal(f"This table is full, with {MOST_PEOPLE} people. Ask the GM to remove one.")
    if campaign.seats.count() >= MOST_SEATS:
        raise Refusal(f"This table has used all {MOST_SEATS:,} of its seats. Claim an empty one.")


def _require_free_name(campaign: Campaign, name: str, apart_from: Seat | None = None) -> None:
    # Compared here because SQLite knows the letter case of ASCII only.
    for seat in campaign.seats.all():
        if seat != apart_from and seat.name.casefold() == name.casefold():
            raise NameTaken(seat)


def _free_slug(name: str) -> str:
    stem = slugify(name)[:50].strip("-") or "campaign"
    taken = set(Campaign.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    return first_free(stem, taken, "-")
