"""Turn what an operation raises into a refusal with a code and a reason."""

from typing import Annotated, NotRequired, TypedDict

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from ninja.errors import AuthenticationError, HttpError, ValidationError
from pydantic import Field

from characters.campaigns.access import Archived
from characters.campaigns.repeats import KeyReused
from config.api.refusals import STATUSES, Denied, for_status, in_json
from rolls.history.following import UnknownCursor
from skills.rules.hints import Ambiguous
from skills.rules.refusal import Refusal

EXPECTED = (Denied, Refusal, PermissionDenied, Http404, HttpError, ValidationError)
_CODES = {Archived: "archived", KeyReused: "key_reused", UnknownCursor: "unknown_cursor"}
_MOST_FAULTS = 5


class ReadingObject(TypedDict):
    text: str
    meaning: str


class RefusalObject(TypedDict):
    """The code is for scripts, and the reason for people. An ambiguous formula has readings."""

    code: Annotated[str, Field(json_schema_extra={"enum": list(STATUSES)})]
    reason: str
    readings: NotRequired[list[ReadingObject]]


def refuse(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    match error:
        case Denied():
            return in_json(error.code, str(error), wait=error.wait)
        case Ambiguous():
            readings = [reading._asdict() for reading in error.readings]
            return in_json("ambiguous", str(error), readings=readings)
        case Refusal():
            return in_json(_CODES.get(type(error), "refused"), str(error))
        case PermissionDenied():
            return in_json("forbidden", str(error))
        case AuthenticationError():
            reason = "Send “Authorization: Bearer” and a token from your Account page."
            return in_json("no_token", reason)
        case HttpError():
            return in_json("bad_request", "The body of that request is not JSON.")
        case ValidationError():
            faults = (f"{each['loc'][-1]}: {each['msg']}." for each in error.errors[:_MOST_FAULTS])
            return in_json("invalid", " ".join(faults))
    # Django's own words would tell a hidden NPC from an id that was made up.
    return for_status(404)
