"""A preview's page carries its file, so the server keeps no upload and any process can finish."""

import zlib
from base64 import b64decode, b64encode
from typing import NamedTuple

from django.conf import settings
from django.core import signing
from django.http import HttpRequest

from skills.files.imports import Upload
from skills.files.transfer import contents
from skills.rules.refusal import Refusal

_SALT = "skills.preview"
_ANSWER = "answer-"


class Preview(NamedTuple):
    upload: Upload
    answers: dict[str, str]
    revision: str = ""  # The ruleset's, if this is exactly what was shown.

    @classmethod
    def posted(cls, request: HttpRequest, *, skills_only: bool) -> Preview:
        if "previewed" not in request.POST:
            file, replace = request.FILES.get("file"), "retire_missing" in request.POST
            data = contents(file)
            # Sealing makes a third more of it, and the answers need room too.
            if len(zlib.compress(data, 1)) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE * 0.7:
                raise Refusal("That is too much to preview at once. Import it as two files.")
            return cls(Upload(data, str(file), skills_only, replace), {})
        try:
            sealed = signing.loads(request.POST["previewed"], salt=_SALT)
        except signing.BadSignature as error:
            raise Refusal("That preview did not arrive whole. Preview the file again.") from error
        packed, name, replace, shown, revision = sealed
        answers = shown | {
            field.removeprefix(_ANSWER): request.POST[field]
            for field in request.POST
            if field.startswith(_ANSWER)
        }
        upload = Upload(zlib.decompress(b64decode(packed)), name, skills_only, replace)
        # What a new answer leads to has not been seen yet.
        return cls(upload, answers, revision if answers == shown else "")

    def sealed(self) -> str:
        data, name, _, replace = self.upload
        parts = [b64encode(zlib.compress(data)).decode(), name, replace, *self[1:]]
        return signing.dumps(parts, salt=_SALT, compress=True)
