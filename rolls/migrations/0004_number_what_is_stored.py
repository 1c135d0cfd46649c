import json
import sys
from typing import Any

from django.db import migrations
from django.db.models import F, JSONField, OuterRef, Subquery, TextField, Value
from django.db.models.functions import Cast, Coalesce, Replace

BATCH = 20_000


def number_rolls(rows: Any) -> None:
    """A result's `flesh` becomes its `health`. A quote that a person typed is escaped."""
    first = rows("Entry").filter(roll=OuterRef("pk"), kind="roll").values("number")[:1]
    renamed = Replace(Cast("stored_result", TextField()), Value('"flesh":'), Value('"health":'))
    ids = list(rows("Roll").order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        end = min(start + BATCH, len(ids))
        rows("Roll").filter(pk__range=(ids[start], ids[end - 1])).update(
            number=Coalesce(Subquery(first), 0), stored_result=Cast(renamed, JSONField())
        )
        if len(ids) > BATCH:
            print(f" {end * 100 // len(ids)}%", end="", file=sys.stderr, flush=True)


def number_sessions_and_requests(rows: Any) -> None:
    of_tables = rows("Entry").filter(kind="table").values_list("campaign", "at", "number")
    starts = {(campaign, at): number for campaign, at, number in of_tables}
    for session in rows("PlaySession"):
        session.number = starts.get((session.campaign_id, session.started_at), 0)
        session.save()
    # The latest first, so that each request is left with the entry that made it.
    asked = rows("Entry").filter(kind="request").order_by("-number").values_list("text", "number")
    made = {json.loads(text)["data"]["request"]: number for text, number in asked}
    for request in rows("Request"):
        request.number = made.get(request.pk, 0)
        request.save()


def credit_languages(rows: Any) -> None:
    """A language was met by a roll if the entry that met it follows one of that roll's."""
    rows("Language", "characters").update(met_by_gm=F("met"))
    listings = rows("Entry").filter(kind="table", text__contains='"summary":"listed a language"')
    latest = {
        (entry.campaign_id, json.loads(entry.text)["lines"][0][0]): entry.number
        for entry in listings.order_by("number")
    }
    for language in rows("Language", "characters").filter(met=True):
        before = rows("Entry").filter(
            campaign=language.campaign_id,
            number=latest.get((language.campaign_id, language.name), 0) - 1,
            kind__in=("roll", "step"),
            roll__stored_aim__subject=language.key,
        )
        language.met_by_gm = not before.exists()
        language.save()


def fill(apps: Any, schema_editor: Any) -> None:
    def rows(model: str, app: str = "rolls") -> Any:
        return apps.get_model(app, model).objects.using(schema_editor.connection.alias)

    number_rolls(rows)
    number_sessions_and_requests(rows)
    credit_languages(rows)


class Migration(migrations.Migration):
    dependencies = [("rolls", "0003_numbers_and_mentions")]

    # Only an empty history can be taken back, as the tests of other upgrades need.
    operations = [
        migrations.RunPython(fill, migrations.RunPython.noop),
        migrations.RunSQL(
            "INSERT INTO rolls_mention (entry_id, character_id, number, witness_id)"
            " SELECT id, character_id, number, witness_id FROM rolls_entry"
            " WHERE character_id IS NOT NULL AND kind <> 'roll'",
            migrations.RunSQL.noop,
        ),
    ]
