"""A live page's files, joined as they are collected. A phone then waits for one round trip."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.files.base import ContentFile
from whitenoise.storage import CompressedManifestStaticFilesStorage

_SENDING = [
    f"js/{name}.js"
    for name in ("kept", "outbox", "pending", "gestures", "refusals", "taps", "fields")
]
_PLAYING = [
    f"js/{name}.js"
    for name in ("swaps", "times", "panel", "feed", "waiting", "play", "kit", "socket")
]
_STYLES = ("cards", "dialogs", "play", "tray", "prompts", "kit")
BUNDLES = {
    "css/live.css": [f"css/{name}.css" for name in _STYLES],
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
