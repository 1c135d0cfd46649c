"""The first of three that order the history by number. The texts of entries are never touched."""

import django.db.models.deletion
from django.db import migrations, models

BY_TIME = {
    "entry": ("entries_in_order", "entries_by_kind", "entries_by_character", "entries_by_seat"),
    "roll": (
        *("rolls_in_order", "rolls_open", "rolls_waiting", "rolls_open_by_character"),
        *(
            "rolls_by_character",
            "rolls_by_seat",
            "rolls_by_skill",
            "rolls_not_public",
            "rolls_void",
        ),
    ),
}


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0003_language_met_by_gm"),
        ("rolls", "0002_tie_entries"),
    ]

    operations = [
        *(migrations.RemoveIndex(model, name) for model in BY_TIME for name in BY_TIME[model]),
        *(
            migrations.AddField(model, "number", models.PositiveBigIntegerField(null=True))
            for model in ("roll", "request", "playsession")
        ),
        migrations.RenameField("roll", "effects", "stored_effects"),
        migrations.CreateModel(
            name="Mention",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "entry_id",
                        "character_id",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("number", models.PositiveBigIntegerField()),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mentions",
                        to="characters.character",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="mentions",
                        to="rolls.entry",
                    ),
                ),
                (
                    "witness",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="campaigns.seat",
                    ),
                ),
            ],
        ),
    ]
