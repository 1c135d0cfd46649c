"""Sending the posts that wait: in order for each campaign, and apart from play.

One thread does all that needs the database. Each request has a thread of its own, which holds no
connection, so a Discord that hangs costs the other campaigns nothing.
"""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from time import monotonic
from typing import TypedDict

from django.db import DatabaseError, InterfaceError
from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.utils import timezone
from django_stubs_ext import WithAnnotations

from characters.campaigns.models import Campaign
from characters.campaigns.writes import writing
from rolls.discord import client
from rolls.discord.addresses import Address
from rolls.discord.client import Fate, Reply
from rolls.discord.messages import ever_plainer
from rolls.discord.posts import read_on
from rolls.live.hub import hub
from rolls.models import Entry, Post, Webhook

logger = logging.getLogger(__name__)

FIRST_RETRY_SECONDS = 1.0
LONGEST_RETRY_SECONDS = 60.0
USUAL_LIMIT_SECONDS = 60  # The GM is told of a wait that is longer than this.
_EVERY_WEBHOOK = ""
_OWN_FAULT = Reply(Fate.FAILED, "Boxcars has a fault. The host will find it in the server’s log.")


class _Latest(TypedDict):
    latest: int  # The number of the campaign's last entry.


@dataclass(frozen=True)
class _Flight:
    address: Address
    post: Post
    rejections: int  # Of this post, before this request.
    reply: Future[Reply]


class Courier:
    """Each dictionary is by campaign, but for the limits, which Discord keeps for each webhook."""

    def __init__(self, on_reply: Callable[[], None] = lambda: None) -> None:
        self._on_reply = on_reply
        self._flights: dict[int, _Flight] = {}
        self._rejected: dict[int, _Flight] = {}
        self._retry_at: dict[int, float] = {}
        self._limited_until: dict[str, float] = {}

    def look(self) -> bool:
        """Do what can be done without waiting. Returns whether there is more to read at once."""
        self._record_replies()
        is_behind = False
        for webhook in _with_work():
            if webhook.pk in self._flights:
                continue  # Its post must not change while it is on its way.
            try:
                is_behind |= self._serve(webhook)
            except DatabaseError, InterfaceError:
                raise
            except Campaign.DoesNotExist:
                continue  # It has just been erased.
            except Exception:
                if self._may_try(webhook):
                    logger.exception("Could not word a campaign's posts to Discord")
                    self._record(webhook.pk, Address.of(webhook), _OWN_FAULT)
        return is_behind

    def finish(self, seconds: float | None = None) -> bool:
        """Wait for the requests that are on their way. Returns whether there were any."""
        replies = [flight.reply for flight in self._flights.values()]
        wait(replies, seconds)
        self._record_replies()
        return bool(replies)

    def _serve(self, webhook: WithAnnotations[Webhook, _Latest]) -> bool:
        # What is already worded goes first, so a fault in a later entry does not hold it up.
        if not self._dispatch(webhook) and webhook.cursor < webhook.latest:
            read_on(webhook)
            return True
        return False

    def _may_try(self, webhook: Webhook) -> bool:
        """A new test clears the failures, and so ends a pause of our own, but not Discord's."""
        ends = [self._limited_until.get(each, 0) for each in (webhook.discord_id, _EVERY_WEBHOOK)]
        ends.append(self._retry_at.get(webhook.pk, 0) if webhook.failures else 0)
        return monotonic() >= max(ends)

    def _dispatch(self, webhook: Webhook) -> bool:
        if webhook.is_gone or not self._may_try(webhook):
            return False
        if (post := webhook.posts.waiting().first()) is None:
            return False
        message_id = post.message_id if webhook.messages_in == webhook.destination else ""
        last = self._rejected.pop(webhook.pk, None)
        bodies = ever_plainer(post.body, is_edit=bool(message_id))
        rejections = (last.rejections + 1) % len(bodies) if last and last.post == post else 0
        flight = _Flight(Address.of(webhook), post, rejections, Future())

        def fly() -> None:
            try:
                reply = client.send(flight.address, bodies[rejections], message_id)
            except Exception:
                logger.exception("Could not send a post to Discord")
                reply = _OWN_FAULT
            flight.reply.set_result(reply)
            self._on_reply()

        threading.Thread(target=fly, name="discord request", daemon=True).start()
        self._flights[webhook.pk] = flight
        return True

    def _record_replies(self) -> None:
        """A reply is kept until it has been saved, so a full disk does not repeat its message."""
        for campaign_id, flight in list(self._flights.items()):
            if not flight.reply.done():
                continue
            reply = flight.reply.result()
            whose = _EVERY_WEBHOOK if reply.is_global else flight.address.discord_id
            until = max(self._limited_until.get(whose, 0), monotonic() + reply.wait)
            self._limited_until[whose] = until
            if reply.fate == Fate.REJECTED:
                self._rejected[campaign_id] = flight
            is_usual = reply.fate == Fate.LIMITED and reply.wait <= USUAL_LIMIT_SECONDS
            if not is_usual:
                self._record(campaign_id, flight.address, reply, flight.post)
            del self._flights[campaign_id]

    def _record(
        self, campaign_id: int, address: Address, reply: Reply, post: Post | None = None
    ) -> None:
        try:
            with writing(campaign_id):
                webhook = Webhook.objects.get(pk=campaign_id, **address._asdict())
                was_failing = bool(webhook.failures)
                _apply(reply, webhook, post)
        except Campaign.DoesNotExist, Webhook.DoesNotExist:
            return  # The address has been replaced or removed, and its answer no longer matters.
        if webhook.failures:
            pause = FIRST_RETRY_SECONDS * 2 ** min(webhook.failures - 1, 20)
            self._retry_at[campaign_id] = monotonic() + min(pause, LONGEST_RETRY_SECONDS)
        if webhook.failures or was_failing:
            hub.recheck(campaign_id)  # The GM's screen tells of trouble.


def _apply(reply: Reply, webhook: Webhook, post: Post | None) -> None:
    if post and reply.fate in (Fate.SENT, Fate.DELETED, Fate.PUT_OFF):
        _follow_the_address(webhook)
        # It has been reworded since only if another process took over while the database was away.
        if (now := webhook.posts.filter(pk=post.pk).first()) and now.body == post.body:
            if not now.message_id:
                webhook.posts.filter(is_put_off=True).update(is_put_off=False, place=now.place)
            now.place, now.message_id = None, now.message_id or reply.message_id
            now.is_deleted, now.is_put_off = reply.fate == Fate.DELETED, reply.fate == Fate.PUT_OFF
            now.save()
        if not webhook.failures:
            return
        webhook.forget_trouble()
    else:
        webhook.failures += 1
        webhook.trouble = reply.trouble
        webhook.is_gone |= reply.fate == Fate.GONE
        webhook.failing_since = webhook.failing_since or timezone.now()
    webhook.save()


def _follow_the_address(webhook: Webhook) -> None:
    """Earlier messages are forgotten only once a new address works, since it may be mistyped."""
    if webhook.messages_in != webhook.destination:
        webhook.posts.filter(place=None).delete()
        webhook.posts.update(message_id="")
        webhook.messages_in = webhook.destination
        webhook.save()


def _with_work() -> list[WithAnnotations[Webhook, _Latest]]:
    entries = Entry.objects.filter(campaign=OuterRef("pk")).order_by("-number")
    waiting = Post.objects.waiting().filter(webhook=OuterRef("pk"))
    webhooks = Webhook.objects.annotate(latest=Subquery(entries.values("number")[:1]))
    has_work = Q(latest__gt=F("cursor")) | Q(Exists(waiting), is_gone=False)
    return list(webhooks.filter(has_work).select_related("campaign__ruleset"))
