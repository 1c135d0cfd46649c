"""Keep a small installation and its exports, which every later release must open.

Run once for each release, and commit the folder: python -m tests.hosting.freeze
"""

import gzip
import sys
import tempfile
import tomllib
from pathlib import Path

from tests.server import ROOT, Server

RELEASES = Path(__file__).parent / "releases"
RULESETS = ("x-in-6", "trained")
EXPORT_DOCUMENTS = """
from pathlib import Path
from characters.files.documents import write_character
from characters.campaigns.models import Campaign
from skills.documents import write_ruleset
from skills.files.shapes import to_json
campaign = Campaign.objects.get(slug="demo-{key}")
gm = campaign.seats.filter(is_gm=True).first()
character = campaign.characters.in_play().filter(owner__isnull=False).order_by("name").first()
documents = dict(ruleset=write_ruleset(campaign.ruleset), character=write_character(gm, character))
for kind, document in documents.items():
    Path({folder!r}, kind + "-{key}.json").write_bytes(to_json(document))
"""


def history(installation, key):
    return installation.run("export", f"demo-{key}", "--format", "json").stdout


def freeze(folder, scratch):
    installation = Server(scratch)
    installation.environment.pop("DATABASE_URL", None)
    installation.run("demo", "--rolls", "40")
    folder.mkdir(parents=True)
    for key in RULESETS:
        (folder / f"history-{key}.json").write_text(history(installation, key), encoding="utf-8")
        installation.shell(EXPORT_DOCUMENTS.format(key=key, folder=str(folder)))
    # A published file holds no credential. The next start makes a new key.
    installation.shell(
        "from config.models import SecretKey; from config.accounts.models import Link;"
        "from characters.campaigns.models import Invitation; from django.db import connection;"
        "[model.objects.all().delete() for model in (SecretKey, Link, Invitation)];"
        "connection.cursor().execute('VACUUM')"
    )
    installation.run("backup", str(scratch / "backup"))
    (folder / "backup.sqlite3.gz").write_bytes(gzip.compress((scratch / "backup").read_bytes()))


if __name__ == "__main__":
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    if (RELEASES / version).exists():
        sys.exit(f"{RELEASES / version} exists. A release's files are never made again.")
    with tempfile.TemporaryDirectory() as scratch:
        freeze(RELEASES / version, Path(scratch))
