"""A live page's files, joined as they are collected. A phone then waits for one round trip."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.files.base import ContentFile
from whitenoise.storage import CompressedManifestStaticFilesStorage

BUNDLES = {
    "css/live.css": ("cards", "play"),
    "js/live.js": ("swaps", "requests", "fields", "times", "panel", "play", "socket"),
}


class BundlingStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[Any]:
        for bundle, stems in BUNDLES.items():
            sources = (paths[Path(bundle).with_stem(stem).as_posix()] for stem in stems)
            texts = [Path(folder.path(name)).read_bytes() for folder, name in sources]
            if bundle.endswith(".js"):
                texts = [b"{\n%s}\n" % text for text in texts]  # Each keeps its names to itself.
            self.delete(bundle)
            paths[bundle] = self, self.save(bundle, ContentFile(b"".join(texts)))
        yield from super().post_process(paths, **options)
