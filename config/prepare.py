"""Make the data folder ready for use. Safe to repeat, and quick when nothing has changed."""

import hashlib
import secrets
import tempfile
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from skills.shipped import load_shipped_rulesets


def prepare() -> None:
    try:
        _make_folder()
        _make_secret_key()
        _migrate()
        load_shipped_rulesets()
        _collect_static()
    except (OSError, DatabaseError) as error:
        raise CommandError(
            f"Cannot use the data folder {settings.DATA_DIR} ({error}). "
            "Put that right, or set BOXCARS_DATA to another folder."
        ) from error


def _make_folder() -> None:
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A shared folder such as /tmp is marked sticky, and is not ours to close.
    if settings.DATA_DIR.stat().st_mode & 0o1000:
        raise PermissionError("it is shared between users")
    settings.DATA_DIR.chmod(0o700)


def _make_secret_key() -> None:
    file = settings.SECRET_KEY_FILE
    if not file.exists():
        # Written aside and then renamed, so that a crash cannot leave half a key.
        with tempfile.NamedTemporaryFile("w", dir=file.parent, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(file)
    settings.SECRET_KEY = file.read_text().strip()


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0)


def _collect_static() -> None:
    sources = hashlib.sha256()
    files = (pair for finder in get_finders() for pair in finder.list([]))
    for name, path in sorted((name, storage.path(name)) for name, storage in files):
        sources.update(name.encode() + Path(path).read_bytes())
    root, stamp = Path(settings.STATIC_ROOT), settings.DATA_DIR / "static-digest"
    if root.is_dir() and stamp.exists() and stamp.read_text() == sources.hexdigest():
        return
    stamp.unlink(missing_ok=True)
    # Not cleared first: a server that is still running goes on using the files it started with.
    call_command("collectstatic", interactive=False, verbosity=0)
    stamp.write_text(sources.hexdigest())
