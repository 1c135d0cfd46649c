"""Which release a database belongs to, and bringing it up to this one."""

import sys

from django.core.management import CommandError, call_command
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader


class Schema:
    def __init__(self, database: BaseDatabaseWrapper, name: str = "The database") -> None:
        """Refuses a database that a later release has migrated."""
        self._alias = database.alias
        loader = MigrationLoader(database)
        self.applied = set(loader.applied_migrations)
        self.is_behind = bool(loader.graph.nodes.keys() - self.applied)
        if unknown := self.applied - loader.disk_migrations.keys() - _squashed(loader):
            raise CommandError(
                f"{name} is from a newer release of Boxcars (it has {'.'.join(max(unknown))}). "
                "Upgrade Boxcars, or restore an earlier backup."
            )

    def migrate(self) -> None:
        """An upgrade can take a minute, so it names each step. A new database says nothing."""
        if self.is_behind:
            options = {"verbosity": int(bool(self.applied)), "stdout": sys.stderr}
            call_command("migrate", database=self._alias, interactive=False, **options)


def _squashed(loader: MigrationLoader) -> set[tuple[str, str]]:
    return {key for migration in loader.disk_migrations.values() for key in migration.replaces}
