"""Turn a campaign's new entries into posts that wait their turn.

A post is worded from how things stand now. So a card that changes before it has been sent is
sent once, and an entry that changes nothing for the table makes no request.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from rolls.discord import wording
from rolls.discord.messages import Body
from rolls.models import Entry, Post, Visibility, Webhook
from rolls.visibility.evenings import the_table
from rolls.visibility.feed_lines import line_changed_by
from rolls.visibility.threads import thread_of_roll

BATCH = 50

_WORDING: dict[str, Callable[[Seat, str], Body | None]] = {
    "roll": wording.of_roll,
    "request": wording.of_request,
    "line": wording.of_line,
}
# Any other event only edits, so nothing is posted of what happened before the webhook was set.
_OPENING = {
    *(Event.ROLLED, Event.RULED_AUTOMATIC, Event.REVEALED, Event.ASKED),
    *(Event.NOTED, Event.AWARDED, Event.FIGHT_STARTED, Event.FIGHT_ENDED),
}


class _Draft(NamedTuple):
    key: str
    place: int
    body: Body


def read_on(webhook: Webhook) -> None:
    """Move the cursor on by one batch. It and the posts are saved together, so none is lost."""
    entries = webhook.campaign.entries.filter(number__gt=webhook.cursor).order_by("number")
    batch = list(entries.select_related("roll__opponent")[:BATCH])
    drafts = list(_drafts(webhook, batch))
    with writing(webhook.pk):
        # Meanwhile the GM may have removed the webhook, or skipped what was waiting.
        unmoved = Webhook.objects.filter(pk=webhook.pk, cursor=webhook.cursor)
        if batch and unmoved.update(cursor=batch[-1].number):
            _save(webhook, drafts)


def _drafts(webhook: Webhook, entries: list[Entry]) -> Iterator[_Draft]:
    table, worded = the_table(webhook.campaign), set[str]()
    for entry in entries:
        for page, body in enumerate(_asked_for(table, entry)):
            yield _Draft(f"entry {entry.number} {page}", entry.number, body)
        for kind, name, may_open in _changed_by(table, entry):
            key = f"{kind} {name}"
            if key not in worded and (may_open or webhook.posts.filter(key=key).exists()):
                worded.add(key)
                if changed := _WORDING[kind](table, name):
                    yield _Draft(key, entry.number, changed)


def _asked_for(table: Seat, entry: Entry) -> list[Body]:
    if entry.event in (Event.DISCORD_CONNECTED, Event.DISCORD_TESTED):
        return [wording.of_test(table, entry)]
    return wording.of_recap(table, entry) if entry.event == Event.RECAP_POSTED else []


def _changed_by(table: Seat, entry: Entry) -> Iterator[tuple[str, str, bool]]:
    """The kind and id of each thing that may now read otherwise, and whether it can be news."""
    may_open, roll = entry.event in _OPENING, entry.roll
    if line := line_changed_by(entry):
        yield "line", str(line), may_open
    elif entry.kind == Entry.Kind.REQUEST:
        yield "request", entry.record.facts["request"], may_open
    elif roll and _was_open(entry):
        yield *thread_of_roll(table, roll), may_open
        if roll.is_observer:
            yield "roll", roll.pk, False  # It had a post to itself if it was seen first.


def _was_open(entry: Entry) -> bool:
    """Going by the roll as it was then, so that a secret takes its turn when it is revealed."""
    is_told = entry.kind in Entry.ROLL_KINDS and entry.kind != Entry.Kind.TIE
    return is_told and entry.record.facts["roll"]["visibility"] == Visibility.EVERYONE


def _save(webhook: Webhook, drafts: list[_Draft]) -> None:
    known = {post.key: post for post in webhook.posts.filter(key__in=[d.key for d in drafts])}
    for key, place, body in drafts:
        post = known.get(key) or Post(webhook=webhook, key=key, body={})
        if body.get("embeds") != post.body.get("embeds") and not post.is_deleted:
            post.body, post.place = body, post.place or place
            post.save()
