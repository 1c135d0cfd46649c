"""Reading a webhook's address as it was pasted."""

import re
from typing import NamedTuple, Self
from urllib.parse import parse_qsl

from django.views.decorators.debug import sensitive_variables

from rolls.models import Webhook
from skills.rules.refusal import Refusal

ID = re.compile(r"[0-9]{1,20}")
_ADDRESS = re.compile(
    r"https://(?:(?:ptb|canary|www)\.)?discord(?:app)?\.com/api(?:/v[0-9]{1,2})?"
    rf"/webhooks/({ID.pattern})/([\w-]{{1,200}})/?(?:\?([\w=&]*))?",
    re.ASCII | re.IGNORECASE,
)


class Address(NamedTuple):
    discord_id: str
    token: str
    thread_id: str = ""

    def __repr__(self) -> str:
        return f"Address({self.discord_id})"

    @classmethod
    def of(cls, webhook: Webhook) -> Self:
        return cls(webhook.discord_id, webhook.token, webhook.thread_id)


@sensitive_variables()
def read_address(pasted: str) -> Address:
    """A refusal never repeats what was pasted, which may be a real secret with a slip in it."""
    if not (found := _ADDRESS.fullmatch(pasted.strip())):
        raise Refusal(
            "That is not the address of a Discord webhook. Use Copy Webhook URL in Discord: "
            "it starts with https://discord.com/api/webhooks/ and has a number and a code after it."
        )
    discord_id, token, query = found.groups()
    options = dict(parse_qsl(query, keep_blank_values=True))
    thread_id = options.get("thread_id", "")
    # A slip here would post to the thread's whole channel, which may have more readers.
    if options.keys() - {"thread_id", "wait"} or (
        "thread_id" in options and not ID.fullmatch(thread_id)
    ):
        raise Refusal(
            "After the code, the address may have only ?thread_id= and the thread’s number."
        )
    return Address(discord_id, token, thread_id)
