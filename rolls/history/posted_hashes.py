"""A player's check of the hash that ended a posted recap. The answer is a bare yes or no."""

import threading
from time import monotonic
from typing import NamedTuple

from characters.campaigns.events import Event
from characters.campaigns.models import Campaign
from rolls.history.verify import read_hash, verify
from rolls.models import Entry
from skills.rules.refusal import Refusal

# A verdict is kept for this many times as long as it took, which bounds the share of the server
# that one table can spend on checks.
KEPT_FOR = 20


class _Verdict(NamedTuple):
    is_intact: bool
    covers: str  # The hash of the latest recap at the time.
    until: float


_one_at_a_time = threading.Lock()
_verdicts: dict[int, _Verdict] = {}


def stands(campaign: Campaign, typed: str) -> bool:
    """Whether a recap's entry has this hash, in a history that checks out.

    No other entry's hash counts. A player could work out what that would be if nothing secret
    came before it, and ask.
    """
    recaps = campaign.entries.beside_rolls().filter(kind=Entry.Kind.TABLE, event=Event.RECAP_POSTED)
    hashes = list(recaps.order_by("number").values_list("hash", flat=True))
    noted = read_hash(typed)
    return any(each.startswith(noted) for each in hashes) and _is_intact(campaign, hashes[-1])


def _is_intact(campaign: Campaign, latest: str) -> bool:
    kept = _verdicts.get(campaign.pk)
    if kept and kept.covers == latest and monotonic() < kept.until:
        return kept.is_intact
    if not _one_at_a_time.acquire(blocking=False):
        raise Refusal("The server is busy with another check. Try again in a moment.")
    try:
        began = monotonic()
        is_intact = not verify(campaign).faults
        until = monotonic() + KEPT_FOR * (monotonic() - began)
        _verdicts[campaign.pk] = _Verdict(is_intact, latest, until)
    finally:
        _one_at_a_time.release()
    return is_intact
