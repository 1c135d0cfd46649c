"""Save the history's rows without the cost of writing their SQL each time."""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper

M = TypeVar("M", bound=models.Model)

_ENCODED = (models.JSONField, models.DateTimeField)


def insert_sql(
    model: type[models.Model], fields: Sequence[Any], database: BaseDatabaseWrapper
) -> str:
    """Takes one parameter for each of these fields, in order."""
    quote = database.ops.quote_name
    columns = ", ".join(quote(field.column) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({places})"


@cache
def _statement(model: type[models.Model], changing: tuple[str, ...]) -> tuple[str, list[Any]]:
    meta, database = model._meta, connections[DEFAULT_DB_ALIAS]
    if not changing:
        fields: list[Any] = [field for field in meta.concrete_fields if not field.auto_created]
        return insert_sql(model, fields, database), fields
    fields, quote = [*map(meta.get_field, changing), meta.pk], database.ops.quote_name
    *settings, key = (f"{quote(field.column)} = %s" for field in fields)
    return f"UPDATE {quote(meta.db_table)} SET {', '.join(settings)} WHERE {key}", fields


def save_all(model: type[M], rows: Sequence[M], changing: tuple[str, ...] = ()) -> None:
    """As `bulk_create`, or as `bulk_update` of the fields in `changing`.

    Every value must be given, and be of its field's own type. An automatic key is not read back.
    """
    database = connections[DEFAULT_DB_ALIAS]
    sql, fields = _statement(model, changing)
    columns: list[list[Any]] = []
    for field in fields:
        values = [getattr(row, field.attname) for row in rows]
        if isinstance(field, _ENCODED):
            # Rows that share an object share the work of encoding it.
            distinct = {id(value): value for value in values}
            ready = {key: field.get_db_prep_save(one, database) for key, one in distinct.items()}
            values = [ready[id(value)] for value in values]
        columns.append(values)
    with database.cursor() as cursor:
        cursor.executemany(sql, list(zip(*columns, strict=True)))
    for row in rows:
        row._state.adding, row._state.db = False, database.alias
