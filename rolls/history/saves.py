"""Save the history's rows without the cost of writing their SQL each time."""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, models

M = TypeVar("M", bound=models.Model)

_ENCODED = (models.JSONField, models.DateTimeField)


@cache
def _statement(model: type[models.Model], changing: tuple[str, ...]) -> tuple[str, list[Any]]:
    meta, quote = model._meta, connection.ops.quote_name
    fields = [field for field in meta.concrete_fields if not field.auto_created]
    columns = {field.name: quote(str(field.column)) for field in fields}
    table = quote(meta.db_table)
    if changing:
        settings = ", ".join(f"{columns[name]} = %s" for name in changing)
        bound = [field for name in changing for field in fields if field.name == name]
        return f"UPDATE {table} SET {settings} WHERE {columns[meta.pk.name]} = %s", [
            *bound,
            meta.pk,
        ]
    places = ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {table} ({', '.join(columns.values())}) VALUES ({places})", fields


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
