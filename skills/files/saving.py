"""Writing the rows in which two documents of one ruleset differ."""

from typing import Any

from skills.documents import LISTS, SHAPE
from skills.files.shapes import Document
from skills.files.tables import LIST_OF, plain_values
from skills.models import Ruleset

Rows = dict[str, dict[str, Any]]  # By list, and then by key.


def save(ruleset: Ruleset, before: Document, after: Document) -> None:
    rows: Rows = {name: {row.key: row for row in getattr(ruleset, name).all()} for name in LISTS}
    for name in LISTS:
        _save_values(ruleset, name, after[name], rows[name])
    # Only now has every row an id for others to refer to.
    for name, model in LISTS.items():
        for field in map(model._meta.get_field, SHAPE[name][0]):
            if field.is_relation:
                old = {entry["key"]: entry[field.name] for entry in before[name]}
                new = {entry["key"]: entry[field.name] for entry in after[name]}
                changed = (key for key, value in new.items() if value != old.get(key, value[:0]))
                _save_relation(field, [(rows[name][key], new[key]) for key in changed], rows)
    if before["modifiers"] != after["modifiers"]:
        _save_relation(Ruleset._meta.get_field("bands"), [(ruleset, after["modifiers"])], rows)
    settings = plain_values(Ruleset, after)
    if any(before[name] != after[name] for name in (*settings, "observer_skill")):
        observer = rows["skills"].get(after["observer_skill"])
        Ruleset.objects.filter(pk=ruleset.pk).update(**settings, observer_skill=observer)


def _save_values(ruleset: Ruleset, name: str, entries: list[Document], rows: Document) -> None:
    model: Any = LISTS[name]
    changed, values = [], {}
    for entry in entries:
        values, row = plain_values(model, entry), rows.get(entry["key"])
        if row is None or any(getattr(row, field) != value for field, value in values.items()):
            rows[entry["key"]] = model(pk=row and row.pk, ruleset=ruleset, **values)
            changed.append(rows[entry["key"]])
    if changed:
        model.objects.bulk_save(changed, values)


def _save_relation(field: Any, values: list[tuple[Any, Any]], rows: Rows) -> None:
    if not values:
        return
    owners, targets = [row for row, _ in values], rows.get(LIST_OF.get(field.related_model, ""), {})
    if field.many_to_one:
        for row, key in values:
            setattr(row, field.name, targets.get(key))
        field.model.objects.bulk_save(owners, [field.name])
        return
    if field.many_to_many:
        model, ours = field.remote_field.through, field.m2m_field_name()
        theirs = field.m2m_reverse_field_name()
        values = [(row, [{theirs: targets[key]} for key in keys]) for row, keys in values]
    else:
        model, ours = field.related_model, field.field.name
    model.objects.filter(**{f"{ours}__in": owners}).delete()
    model.objects.bulk_create(model(**{ours: row}, **p) for row, parts in values for p in parts)
