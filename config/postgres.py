"""How PostgreSQL is set up so that play goes on after it restarts."""

from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

import environ

DEFAULT_OPTIONS = {
    "connect_timeout": 5,
    # Without these, a connection to a machine that has vanished looks healthy for hours.
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
}


def database(url: str) -> dict[str, Any]:
    """Django's settings for DATABASE_URL. No message repeats it, since it may hold a password."""
    try:
        is_postgres = urlsplit(url).scheme in ("postgres", "postgresql")
        parsed = environ.Env.db_url_config(url) if is_postgres else {}
    except ValueError:
        parsed = {}
    if not parsed.get("NAME"):
        raise SystemExit("DATABASE_URL should look like postgres://user:password@host/boxcars.")
    if not find_spec("psycopg"):
        raise SystemExit("DATABASE_URL needs the postgres extra: pip install '.[postgres]'")
    return {
        **parsed,
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": DEFAULT_OPTIONS | parsed.get("OPTIONS", {}),
    }
