"""Queries whose SQL is written once. The ORM spends ten times as long on that as SQLite spends
answering, which matters only for the few that every roll and every live page makes."""

from collections.abc import Callable
from copy import copy
from functools import cache, wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL

P = ParamSpec("P")
Row = TypeVar("Row")


class _Blank(NamedTuple):
    argument: int


def _kind(argument: object) -> Any:
    """Arguments of one kind share their SQL."""
    return argument if argument is None or isinstance(argument, bool) else type(argument)


def prepared(query: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Make a function that returns a queryset return its rows, and run its body only once.

    The body runs on stand-ins, so it may use a string, an integer or a model only as a value to
    filter by, and must read nothing else that changes, such as the clock. It may branch on None,
    True and False. As with a related manager, rows that refer to an argument are given it.
    """

    @cache
    def prepare(*kinds: Any) -> Callable[..., list[Row]]:
        stand_ins: Any = [
            RawSQL("%s", [_Blank(place)]) if isinstance(kind, type) else kind
            for place, kind in enumerate(kinds)
        ]
        pattern = query(*stand_ins)  # type: ignore[call-arg]
        compiled: Any = pattern.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiled.as_sql()
        converters = compiled.get_converters([column for column, *_ in compiled.select])
        compiled.get_converters = lambda columns: converters
        links = [
            (field, kinds.index(field.related_model))
            for field in pattern.model._meta.concrete_fields
            if field.is_relation and field.related_model in kinds
        ]

        def fetch(*arguments: Any) -> list[Row]:
            keys = [each.pk if isinstance(each, Model) else each for each in arguments]
            values = [keys[p.argument] if isinstance(p, _Blank) else p for p in parameters]
            compiler = copy(compiled)
            compiler.connection = connections[DEFAULT_DB_ALIAS]  # Each thread has its own.
            compiler.as_sql = lambda: (sql, values)
            rows: Any = pattern.all()
            rows.query.get_compiler = lambda *args, **kwargs: compiler
            rows._known_related_objects = {field: {keys[i]: arguments[i]} for field, i in links}
            return list(rows)

        return fetch

    @wraps(query)
    def run(*arguments: P.args, **unsupported: P.kwargs) -> list[Row]:
        return prepare(*map(_kind, arguments))(*arguments, **unsupported)

    return run
