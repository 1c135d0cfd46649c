"""How SQLite is set up so that a commit, once made, is never lost."""

from typing import Any

PATIENCE_SECONDS = 20  # How long a connection waits for another's lock.


def journal_mode(version: tuple[int, ...]) -> str:
    """Before the WAL-reset fix, WAL can lose commits. The fix was also made in two older series."""
    backported = (3, 50, 7) <= version < (3, 51) or (3, 44, 6) <= version < (3, 45)
    # Not DELETE, which does not wait for its last step to reach the disk.
    return "WAL" if version >= (3, 51, 3) or backported else "TRUNCATE"


def options(version: tuple[int, ...]) -> dict[str, Any]:
    return {
        # A deferred transaction that reads and then writes fails at once if another has written.
        "transaction_mode": "IMMEDIATE",
        "timeout": PATIENCE_SECONDS,
        # On macOS, an ordinary fsync leaves the data in the drive's cache.
        "init_command": (
            f"PRAGMA journal_mode={journal_mode(version)};"
            "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
        ),
    }
