"""In an address, an entry goes by its time in microseconds. Its number would betray secrets."""

from datetime import UTC, datetime, timedelta

from skills.rules.refusal import Refusal

_EPOCH = datetime.fromtimestamp(0, UTC)


def write_moment(at: datetime) -> int:
    return (at - _EPOCH) // datetime.resolution


def read_moment(text: str) -> datetime:
    if not (text.isdecimal() and len(text) <= 17):
        raise Refusal("That link into the history is damaged. Start from the latest page.")
    return _EPOCH + timedelta(microseconds=int(text))
