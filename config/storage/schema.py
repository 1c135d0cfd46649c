"""Which release a database belongs to, and bringing it up to this one."""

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
        if self.is_behind:
            call_command("migrate", database=self._alias, interactive=False, verbosity=0)


def _squashed(loader: MigrationLoader) -> set[tuple[str, str]]:
    return {key for migration in loader.disk_migrations.values() for key in migration.replaces}
