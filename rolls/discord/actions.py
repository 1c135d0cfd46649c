"""What the GM does about Discord. Each leaves an entry, which the courier reads like any other."""

import secrets
from typing import Any

from django.db import transaction

from characters.campaigns.access import require_gm
from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from rolls.discord import background
from rolls.discord.addresses import Address
from rolls.history.chain import append
from rolls.models import Webhook
from rolls.sessions.listing import sessions_to_choose
from rolls.visibility.evenings import the_table
from skills.rules.refusal import Refusal


def webhook_of(seat: Seat) -> Webhook | None:
    require_gm(seat)
    return Webhook.objects.filter(pk=seat.campaign_id).first()


def connect(seat: Seat, address: Address) -> None:
    """This sends a test too. Whatever was waiting for an earlier address goes to the new one."""
    with writing(seat.campaign_id):
        webhook, entry = webhook_of(seat), append(seat, Event.DISCORD_CONNECTED, {})
        if webhook is None:
            webhook = Webhook(campaign_id=seat.campaign_id, cursor=entry.number - 1)
        webhook.discord_id, webhook.token, webhook.thread_id = address
        _try_at_once(webhook)


def send_test(seat: Seat) -> None:
    _ask_for(seat, Event.DISCORD_TESTED)


def post_recap(seat: Seat, session_id: str) -> None:
    require_gm(seat)
    with writing(seat.campaign_id):
        session = sessions_to_choose(the_table(seat.campaign)).get(session_id)
        if session is None:
            raise Refusal("The players have seen nothing of that session, so it has no recap.")
        # Players could rebuild every other part of this entry, and so learn from its hash whether
        # anything secret had come before it.
        salt = secrets.token_hex(16)
        _ask_for(seat, Event.RECAP_POSTED, session=session.pk, name=session.name, salt=salt)


def skip_what_waits(seat: Seat) -> None:
    """Edits are kept, since one may take back what is in the channel already."""
    with writing(seat.campaign_id):
        webhook = _connected(seat)
        webhook.posts.waiting().filter(message_id="").delete()
        webhook.cursor = append(seat, Event.DISCORD_SKIPPED, {}).number
        if not webhook.is_gone:
            webhook.forget_trouble()
        webhook.save()


def disconnect(seat: Seat) -> None:
    with writing(seat.campaign_id):
        _connected(seat).delete()
        append(seat, Event.DISCORD_REMOVED, {})


def _connected(seat: Seat) -> Webhook:
    if (webhook := webhook_of(seat)) is None:
        raise Refusal("This table has no Discord webhook. Add one under Set-up.")
    return webhook


def _ask_for(seat: Seat, event: Event, **facts: Any) -> None:
    with writing(seat.campaign_id):
        webhook = _connected(seat)
        if webhook.is_gone:
            raise Refusal(f"{webhook.trouble} Paste a new address first, under Set-up.")
        append(seat, event, facts)
        _try_at_once(webhook)


def _try_at_once(webhook: Webhook) -> None:
    webhook.forget_trouble()
    webhook.save()
    transaction.on_commit(background.wake)
