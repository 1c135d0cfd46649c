"""What a copy must pass before it is kept as a backup, or restored."""

from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper

from characters.campaigns.models import Campaign
from config.accounts.models import User
from config.logs import one_line
from config.storage import files, live
from config.storage.faults import DATABASE_ERRORS, Damaged, sqlite_code
from config.storage.schema import Schema
from rolls.history.chain import link
from rolls.models import Entry, Roll
from skills.rules.builds import counted


class NotBoxcars(Damaged):
    pass


def check_and_migrate(draft: Path, name: str) -> str:
    """Returns what the draft holds, in words."""
    if not files.is_sqlite(draft):
        raise NotBoxcars("it is not a SQLite file")
    try:
        with files.opened(draft) as copy:
            _check_structure(copy)
            if Entry._meta.db_table not in copy.introspection.table_names():
                raise NotBoxcars("it has no table for the history")
            Schema(copy, name).migrate()
            copy.check_constraints()
            _check_chains(copy)
            return _contents(copy)
    # SQLite's message quotes a damaged table's name, which may not be text any more.
    except (*DATABASE_ERRORS, UnicodeDecodeError) as error:
        is_the_disk = sqlite_code(error).startswith(("SQLITE_FULL", "SQLITE_IOERR"))
        if is_the_disk or isinstance(error, Damaged):
            raise
        raise Damaged(one_line(error)) from error


def check_live_structure() -> None:
    """Done on a copy, since without WAL every commit would wait for it."""
    if connection.vendor == "sqlite":
        with files.draft_in(settings.DATA_DIR) as draft:
            files.snapshot(live.file(), draft)
            with files.opened(draft) as copy:
                _check_structure(copy)


def _check_structure(copy: BaseDatabaseWrapper) -> None:
    with copy.cursor() as cursor:
        [verdict] = cursor.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise Damaged(verdict.splitlines()[-1])


def _check_chains(copy: BaseDatabaseWrapper) -> None:
    """SQLite's own check passes a file in which only the text of a row has changed."""
    entries = Entry.objects.using(copy.alias).order_by("campaign_id", "number")
    heads: dict[str, str] = {}
    rows = entries.values_list("campaign__slug", "number", "text", "hash")
    for slug, number, text, stored in rows.iterator():
        heads[slug] = link(heads.get(slug, ""), text)
        if heads[slug] != stored:
            raise Damaged(f"entry {number} of {slug} does not match its hash")


def _contents(copy: BaseDatabaseWrapper) -> str:
    accounts, campaigns, rolls = (
        counted(model._default_manager.using(copy.alias).count(), noun)
        for model, noun in ((User, "account"), (Campaign, "campaign"), (Roll, "roll"))
    )
    latest = Entry.objects.using(copy.alias).order_by("pk").last()
    played = f", last played on {latest.at:%Y-%m-%d at %H:%M} UTC" if latest else ""
    return f"{accounts}, {campaigns} and {rolls}{played}"
