from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0005_receipt_made"),
        ("characters", "0003_language_met_by_gm"),
        ("rolls", "0004_number_what_is_stored"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="playsession",
            options={"ordering": ["number"]},
        ),
        migrations.AlterModelOptions(
            name="request",
            options={"ordering": ["number"]},
        ),
        migrations.RemoveField(
            model_name="entry",
            name="character",
        ),
        migrations.RemoveField(
            model_name="entry",
            name="witness",
        ),
        migrations.RemoveField(
            model_name="request",
            name="made_at",
        ),
        migrations.AddField(
            model_name="entry",
            name="event",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AlterField(
            model_name="playsession",
            name="number",
            field=models.PositiveBigIntegerField(),
        ),
        migrations.AlterField(
            model_name="request",
            name="number",
            field=models.PositiveBigIntegerField(),
        ),
        migrations.AlterField(
            model_name="roll",
            name="number",
            field=models.PositiveBigIntegerField(),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["campaign", "at"], name="entries_by_time"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("kind", "roll"), _negated=True),
                fields=["campaign", "number"],
                name="entries_in_order",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("kind", "roll"), _negated=True),
                fields=["campaign", "kind", "number"],
                name="entries_by_kind",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("kind", "roll"), _negated=True),
                fields=["campaign", "seat", "number"],
                name="entries_by_seat",
            ),
        ),
        migrations.AddIndex(
            model_name="mention",
            index=models.Index(fields=["character", "number"], name="mentions_in_order"),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(fields=["campaign", "number", "rolled_at"], name="rolls_in_order"),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(
                condition=models.Q(("state", "open")),
                fields=["campaign", "number"],
                name="rolls_open",
            ),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(
                condition=models.Q(("awaits__gt", "")),
                fields=["campaign", "number"],
                name="rolls_waiting",
            ),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(
                condition=models.Q(("state", "open")),
                fields=["character", "state", "number"],
                name="rolls_open_by_character",
            ),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(
                fields=["campaign", "character", "number"], name="rolls_by_character"
            ),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(fields=["campaign", "seat", "number"], name="rolls_by_seat"),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(fields=["campaign", "skill", "number"], name="rolls_by_skill"),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(
                condition=models.Q(("visibility", "everyone"), _negated=True),
                fields=["campaign", "visibility", "number"],
                name="rolls_not_public",
            ),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(
                condition=models.Q(("void_reason__gt", "")),
                fields=["campaign", "number"],
                name="rolls_void",
            ),
        ),
    ]
