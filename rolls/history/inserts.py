"""Insert thousands of rows at once, without the cost of compiling SQL for each value."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

M = TypeVar("M", bound=models.Model)


def insert_all(model: type[M], rows: Sequence[M]) -> None:
    """As `bulk_create`, for rows whose values are all given and of their fields' own types."""
    connection = connections[DEFAULT_DB_ALIAS]
    fields = [field for field in model._meta.concrete_fields if not field.auto_created]
    columns: list[list[Any]] = []
    for field in fields:
        values = [getattr(row, field.attname) for row in rows]
        if isinstance(field, models.JSONField | models.DateTimeField):
            # Rows that share an object share the work of encoding it.
            distinct = {id(value): value for value in values}
            ready = {key: field.get_db_prep_save(one, connection) for key, one in distinct.items()}
            values = [ready[id(value)] for value in values]
        columns.append(values)
    quote = connection.ops.quote_name
    names = ", ".join(quote(str(field.column)) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({places})",
            list(zip(*columns, strict=True)),
        )
