"""Make the data folder ready for use. Safe to repeat, and quick when nothing has changed."""

import hashlib
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.utils import timezone

from config.bundles import BUNDLES
from config.models import SecretKey
from config.storage import files, live, locks
from config.storage.backups import keep_as_it_is, kept_file
from config.storage.faults import DATABASE_ERRORS, explain
from config.storage.schema import Schema
from skills.shipped import load_shipped_rulesets


def prepare() -> None:
    with data_folder(), locks.preparing():
        _migrate()
        _share_secret_key()
        load_shipped_rulesets()
        _collect_static()


@contextmanager
def data_folder() -> Iterator[None]:
    """Make the folder, and say in one line what is wrong if it or the database cannot be used."""
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A shared folder such as /tmp is marked sticky, and is not ours to close.
        if settings.DATA_DIR.stat().st_mode & 0o1000:
            raise PermissionError("it is shared between users")
        settings.DATA_DIR.chmod(0o700)
        yield
    except (OSError, *DATABASE_ERRORS) as error:
        raise CommandError(explain(error)) from error


def _migrate() -> None:
    if connection.vendor == "sqlite" and not live.exists():
        live.create()
    schema = Schema(connections[DEFAULT_DB_ALIAS])
    if schema.is_behind and schema.applied and connection.vendor == "sqlite":
        # A start that fails again and again keeps one copy of each stage that it reached.
        kept = kept_file(f"before-upgrade-{timezone.localdate()}-{len(schema.applied)}")
        keep_as_it_is(kept)
        print(f"Upgrading the database. The old one is kept as {kept}", file=sys.stderr)
    schema.migrate()


def _share_secret_key() -> None:
    key, _ = SecretKey.objects.get_or_create(defaults={"value": secrets.token_urlsafe(50)})
    settings.SECRET_KEY = key.value
    # Settings are read before the database can be, so Django's own commands need this copy.
    file = settings.SECRET_KEY_FILE
    if not file.exists() or file.read_text() != key.value:
        with files.draft_in(file.parent) as draft:
            draft.write_text(key.value)
            files.publish(draft, file)


def _collect_static() -> None:
    sources = hashlib.sha256(repr(BUNDLES).encode())
    found = (pair for finder in get_finders() for pair in finder.list([]))
    for name, path in sorted((name, storage.path(name)) for name, storage in found):
        sources.update(name.encode() + Path(path).read_bytes())
    root, stamp = Path(settings.STATIC_ROOT), Path(f"{settings.STATIC_ROOT}-digest")
    if root.is_dir() and stamp.exists() and stamp.read_text() == sources.hexdigest():
        return
    stamp.unlink(missing_ok=True)
    # Not cleared first: a server that is still running goes on using the files it started with.
    call_command("collectstatic", interactive=False, verbosity=0)
    stamp.write_text(sources.hexdigest())
