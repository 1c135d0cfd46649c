"""Putting accounts into a seat and taking them out. Call these inside `writing`."""

from collections.abc import Collection

from characters.campaigns.models import Claim, Departure, Seat


def let_in(claim: Claim) -> None:
    """Whoever sits in the seat already stays there."""
    seat = claim.seat
    seat.devices.create(user=claim.user, code=claim.code)
    seat.user_id = seat.user_id or claim.user_id
    seat.save(update_fields=["user"])
    seat.claims.all().delete()


def turn_out(seat: Seat, user_ids: Collection[int], reason: Departure.Reason) -> None:
    """A seat that this leaves empty stays, because characters and history belong to it."""
    staying = [user_id for user_id in seat.sitters if user_id not in user_ids]
    seat.devices.filter(user__in=user_ids).delete()
    for user_id in user_ids:
        seat.departures.create(user_id=user_id, reason=reason)
    if staying:
        seat.user_id = staying[0]
    else:
        seat.user, seat.is_gm = None, False
        seat.claims.all().delete()
    seat.save(update_fields=["user", "is_gm"])
