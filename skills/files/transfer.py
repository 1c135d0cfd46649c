"""What every imported and exported file shares: its limits, its encoding and its delivery."""

from collections.abc import Sequence
from contextlib import suppress
from typing import IO

import chardet
from django.http import HttpResponse
from django.utils.http import content_disposition_header

from skills.rules.refusal import Refusal

MOST_BYTES = 5 * 1024 * 1024
MOST_ROWS = 5000
MOST_FAULTS = 50


class Faults(Refusal):
    """What is wrong with a file, each with its place, so that one round of fixing is enough."""

    def __init__(self, faults: Sequence[str]) -> None:
        self.faults = list(faults[:MOST_FAULTS])
        if len(faults) > MOST_FAULTS:
            self.faults.append("There are more. Fix these first.")
        super().__init__("\n".join(self.faults))


def faults_of(refusal: Refusal) -> list[str]:
    return refusal.faults if isinstance(refusal, Faults) else [str(refusal)]


def contents(file: IO[bytes] | None) -> bytes:
    if file is None:
        raise Refusal("Choose a file first.")
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise Refusal("That file is over the limit of 5 MB.")
    if not data.strip():
        raise Refusal("That file is empty.")
    return data


def decode(data: bytes) -> str:
    found = chardet.detect(data, max_bytes=MOST_BYTES, prefer_superset=True, no_match_encoding=None)
    if found["encoding"]:
        with suppress(UnicodeDecodeError):  # chardet overlooks a last character that is cut short.
            if "\0" not in (text := data.decode(found["encoding"])):
                return text
    raise Refusal("That file cannot be read as text. Save it again as UTF-8.")


def download(data: bytes, name: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(data, content_type, headers={"Content-Disposition": disposition})
