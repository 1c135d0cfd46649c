"""A request is carried out once, however often it is sent, and not at all once it is too late."""

import hashlib
from collections.abc import Callable
from datetime import timedelta
from typing import Concatenate, cast

from django.apps import apps
from django.db import models
from django.http import HttpRequest
from django.utils import timezone

from characters.campaigns.models import Receipt, Seat
from characters.campaigns.writes import writing
from skills.rules.refusal import Refusal

# A phone that was closed before it heard the answer asks again at the group's next meeting.
RECEIPT_LIFE = timedelta(days=60)


class TooLate(Refusal):
    """The page is told the server's time, since it may only have been wrong about that."""

    def __init__(self, now: int) -> None:
        super().__init__("That took too long to arrive, and was not done.")
        self.now = now


class KeyReused(Refusal):
    pass


def once[**P, Made: models.Model | None](
    request: HttpRequest,
    action: Callable[Concatenate[Seat, P], Made],
    seat: Seat,
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> Made:
    """Call the action, unless this seat has sent this request before: then return what it made."""
    if not request.POST.get("request_key"):
        return action(seat, *args, **kwargs)

    def in_time() -> Made:
        _require_in_time(request)
        return action(seat, *args, **kwargs)

    return _once(seat, _fingerprint(request), in_time)


def once_for_key[Made: models.Model | None](
    seat: Seat, key: str, contents: str, action: Callable[[], Made]
) -> Made:
    """As `once`, for a script. It chooses its own keys, so one with new contents is a mistake."""

    def with_new_key() -> Made:
        _, is_new = Receipt.objects.get_or_create(seat=seat, key=_digest(key))
        if not is_new:
            raise KeyReused("That key was used for a different request. Give each one its own.")
        return action()

    return _once(seat, _digest(key, contents), with_new_key)


def _digest(*texts: str) -> str:
    return hashlib.blake2s(repr(texts).encode(), digest_size=16).hexdigest()


def _once[Made: models.Model | None](seat: Seat, key: str, action: Callable[[], Made]) -> Made:
    with writing(seat.campaign_id):
        if receipt := Receipt.objects.filter(seat=seat, key=key).first():
            return cast(Made, _made_for(receipt))
        made = action()
        answer = f"{made._meta.label_lower} {made.pk}" if isinstance(made, models.Model) else ""
        Receipt.objects.create(seat=seat, key=key, answer=answer)
        return made


def _made_for(receipt: Receipt) -> models.Model | None:
    label, _, pk = receipt.answer.partition(" ")
    return apps.get_model(label)._default_manager.get(pk=pk) if label else None


def _fingerprint(request: HttpRequest) -> str:
    """Not the key alone: a page from the browser's cache sends its old key with new contents."""
    key = request.POST["request_key"]
    if len(key) > 64 or not str(key).isprintable():
        raise Refusal("That request's key is not valid. Reload the page.")
    fields = sorted(pair for pair in request.POST.lists() if pair[0] != "csrfmiddlewaretoken")
    digest = hashlib.blake2s(repr((request.path, fields)).encode(), digest_size=16)
    for _, uploads in request.FILES.lists():
        for upload in uploads:
            digest.update(b"".join(upload.chunks()))
    return digest.hexdigest()


def _require_in_time(request: HttpRequest) -> None:
    """Do-By is the last moment at which a request may be carried out, in ms since 1970."""
    do_by, now = request.headers.get("Do-By", ""), int(timezone.now().timestamp() * 1000)
    if do_by and not (do_by.isdecimal() and len(do_by) < 20 and now <= int(do_by)):
        raise TooLate(now)


def forget_old_receipts() -> None:
    Receipt.objects.filter(made__lt=timezone.localdate() - RECEIPT_LIFE).delete()
