"""How the API says no. Pages' middleware imports this, so it must not import django-ninja."""

from typing import Any

from django.http import JsonResponse

# Scripts rely on these codes. The first with each status stands for that status.
STATUSES = {
    "bad_request": 400,
    "no_token": 401,
    "bad_token": 401,
    "forbidden": 403,
    "read_only": 403,
    "seat_lost": 403,
    "not_found": 404,
    "wrong_method": 405,
    "too_slow": 408,
    "too_large": 413,
    "refused": 422,
    "invalid": 422,
    "ambiguous": 422,
    "archived": 422,
    "key_reused": 422,
    "unknown_cursor": 422,
    "too_often": 429,
    "fault": 500,
    "outage": 503,
}
_USUAL_REASONS = {
    400: "The server could not read that request, or does not answer to that host name.",
    404: "There is nothing at that address that you can see. See /api/v1/openapi.json.",
    405: "That address does not take that method. See /api/v1/openapi.json.",
    500: "The fault is in Boxcars. The details are in the terminal where it is running.",
}


class Denied(Exception):
    """A refusal that only the API makes. `wait` is the seconds until it is worth trying again."""

    def __init__(self, code: str, reason: str, wait: int = 0) -> None:
        super().__init__(reason)
        self.code, self.wait = code, wait


def is_for_api(path: str) -> bool:
    return path.startswith("/api/")


def in_json(code: str, reason: str, *, wait: int = 0, **more: Any) -> JsonResponse:
    response = JsonResponse({"code": code, "reason": reason, **more}, status=STATUSES[code])
    if wait:
        response["Retry-After"] = wait
    if response.status_code == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def for_status(status: int, reason: str = "") -> JsonResponse:
    code = next(code for code, its_status in STATUSES.items() if its_status == status)
    return in_json(code, reason or _USUAL_REASONS[status])
