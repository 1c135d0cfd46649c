"""A live page's files, joined as they are collected. A phone then waits for one round trip."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.files.base import ContentFile
from whitenoise.storage import CompressedManifestStaticFilesStorage


def _files(kind: str, names: str) -> list[str]:
    return [f"{kind}/{name}.{kind}" for name in names.split()]


_SENDING = _files("js", "kept outbox pending gestures refusals taps fields")
_PLAYING = _files(
    "js",
    "swaps times panel feed waiting frame roller find keypad again awake kit award copying socket",
)
BUNDLES = {
    "css/live.css": _files(
        "css", "cards notes dialogs frame tray prompts order sheet editor keypad"
    ),
    "css/gm.css": _files("css", "roster asking clock screen"),
    "js/sending.js": _SENDING,
    "js/live.js": ["vendor/idiomorph.min.js", *_SENDING, *_PLAYING],
}


class BundlingStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[Any]:
        for bundle, names in BUNDLES.items():
            sources = (paths[name] for name in names)
            texts = [Path(folder.path(name)).read_bytes() for folder, name in sources]
            if bundle.endswith(".js"):
                texts = [b"{\n%s}\n" % text for text in texts]  # Each keeps its names to itself.
            self.delete(bundle)
            paths[bundle] = self, self.save(bundle, ContentFile(b"".join(texts)))
        yield from super().post_process(paths, **options)
