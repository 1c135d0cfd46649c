"""The operations of version 1. Their docstrings and types make the OpenAPI document."""

from typing import Annotated, Any, TypedDict

from django.http import HttpRequest
from ninja import Header, NinjaAPI, Query

from characters.campaigns.models import Seat
from config.api import characters, errors, history, rolling
from config.api.access import Bearer, owner, seat_at
from config.api.refusals import STATUSES, Denied
from rolls.history.objects import RollObject

USUAL_ENTRIES, MOST_ENTRIES = 50, 200

api = NinjaAPI(title="Boxcars", version="1", auth=Bearer(), docs_url=None, openapi_url=None)
for expected in errors.EXPECTED:
    api.add_exception_handler(expected, errors.refuse)


class CampaignObject(TypedDict):
    slug: str
    name: str
    system: str
    archived: bool
    player: str
    gm: bool


def _answers(shape: Any) -> dict[Any, Any]:
    return {200: shape, frozenset(STATUSES.values()): errors.RefusalObject}


def _require_only(request: HttpRequest, *names: str) -> None:
    """django-ninja passes over what else the query holds, such as a misplaced `visibility`."""
    if unknown := sorted(request.GET.keys() - set(names)):
        raise Denied("invalid", f"{unknown[0]}: This address takes no such parameter.")


@api.get("openapi.json", auth=None, include_in_schema=False)
def document(request: HttpRequest) -> dict[str, Any]:
    return api.get_openapi_schema()


@api.get("campaigns", response=_answers(list[CampaignObject]), operation_id="list_campaigns")
def list_campaigns(request: HttpRequest) -> list[CampaignObject]:
    """The campaigns where the token's owner has a seat."""
    _require_only(request)
    return [
        {
            "slug": seat.campaign.slug,
            "name": seat.campaign.name,
            "system": seat.campaign.ruleset.system,
            "archived": seat.campaign.archived,
            "player": seat.name,
            "gm": seat.is_gm,
        }
        for seat in Seat.objects.of(owner(request)).select_related("campaign__ruleset")
    ]


@api.get(
    "campaigns/{slug:slug}/characters",
    response=_answers(list[characters.ListedCharacter]),
    operation_id="list_characters",
)
def list_characters(request: HttpRequest, slug: str) -> list[characters.ListedCharacter]:
    """Your own characters, and the party list. A GM gets all who are not retired."""
    _require_only(request)
    return characters.listed(seat_at(request, slug))


@api.get(
    "campaigns/{slug:slug}/characters/{slug:id}",
    response=_answers(characters.CharacterObject),
    operation_id="read_character",
)
def read_character(request: HttpRequest, slug: str, id: str) -> characters.CharacterObject:
    """One character, with the sheet's derived numbers and odds if you may open it."""
    _require_only(request)
    return characters.described(seat_at(request, slug), id)


@api.get(
    "campaigns/{slug:slug}/history", response=_answers(history.History), operation_id="read_history"
)
def read_history(
    request: HttpRequest,
    slug: str,
    cursor: str | None = None,
    limit: Annotated[int, Query(ge=1, le=MOST_ENTRIES)] = USUAL_ENTRIES,
) -> history.History:
    """The newest entries, or those after a cursor. The cursor `start` is before the first."""
    _require_only(request, "cursor", "limit")
    return history.read(seat_at(request, slug), cursor, limit)


@api.post("campaigns/{slug:slug}/rolls", response=_answers(RollObject), operation_id="roll")
def roll(
    request: HttpRequest,
    slug: str,
    body: rolling.NewRoll,
    key: Annotated[
        str | None, Header(alias="Idempotency-Key", min_length=1, max_length=255)
    ] = None,
) -> RollObject:
    """Roll, and get the roll as you may see it. A key that is sent again gets the same roll."""
    _require_only(request)
    return rolling.roll(seat_at(request, slug), body, key)
