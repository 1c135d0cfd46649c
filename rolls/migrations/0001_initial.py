import django.db.models.deletion
from django.db import migrations, models

import characters.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
        ("characters", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="PlaySession",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=characters.ids.random_id,
                        editable=False,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("started_at", models.DateTimeField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="play_sessions",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["started_at"],
            },
        ),
        migrations.CreateModel(
            name="Request",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=characters.ids.random_id,
                        editable=False,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                ("title", models.CharField(max_length=200)),
                ("attempt", models.JSONField()),
                ("closed", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="requests",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["made_at"],
            },
        ),
        migrations.CreateModel(
            name="Roll",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=characters.ids.random_id,
                        editable=False,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("rolled_at", models.DateTimeField()),
                ("character_name", models.CharField(blank=True, max_length=60)),
                ("level", models.PositiveSmallIntegerField(null=True)),
                ("npc", models.BooleanField(default=False)),
                ("unnamed", models.BooleanField(default=False)),
                ("skill", models.CharField(blank=True, max_length=80)),
                ("title", models.CharField(blank=True, max_length=200)),
                ("stored_check", models.JSONField()),
                ("faces", models.JSONField(default=list)),
                ("stored_result", models.JSONField(null=True)),
                ("stored_aim", models.JSONField(default=dict)),
                ("entered", models.BooleanField(default=False)),
                (
                    "visibility",
                    models.CharField(
                        choices=[
                            ("everyone", "Everyone"),
                            ("private", "Me and the GM"),
                            ("gm", "GM only"),
                        ],
                        max_length=10,
                    ),
                ),
                ("secret_difficulty", models.BooleanField(default=False)),
                ("is_observer", models.BooleanField(default=False)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("settled", "Settled"),
                            ("declared", "Declared"),
                        ],
                        default="settled",
                        max_length=10,
                    ),
                ),
                (
                    "awaits",
                    models.CharField(
                        blank=True,
                        choices=[("observer", "Observer"), ("unaware", "Unaware")],
                        max_length=10,
                    ),
                ),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[("success", "Success"), ("failure", "Failure")],
                        max_length=10,
                    ),
                ),
                ("ruled", models.BooleanField(default=False)),
                ("was_held", models.BooleanField(default=False)),
                ("effects", models.JSONField(default=list)),
                ("void_reason", models.CharField(blank=True, max_length=200)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rolls",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="rolls",
                        to="characters.character",
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="rolls.roll",
                    ),
                ),
                (
                    "request",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="rolls.request",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="campaigns.seat",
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
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveBigIntegerField()),
                ("at", models.DateTimeField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("roll", "Rolls"),
                            ("step", "Spends and rulings"),
                            ("effect", "Effects"),
                            ("sheet", "Sheet changes"),
                            ("request", "Requests"),
                            ("table", "Table events"),
                            ("seat", "Seats"),
                        ],
                        max_length=10,
                    ),
                ),
                ("public", models.BooleanField(default=False)),
                ("undoes", models.PositiveBigIntegerField(null=True)),
                ("text", models.TextField()),
                ("hash", models.CharField(max_length=64)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="campaigns.seat",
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
                (
                    "roll",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="entries",
                        to="rolls.roll",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=characters.ids.random_id,
                        editable=False,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("excuse", models.CharField(blank=True, max_length=400)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "request",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="rolls.request",
                    ),
                ),
                (
                    "roll",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="rolls.roll",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="request",
            index=models.Index(fields=["campaign", "closed"], name="requests_not_closed"),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(fields=["campaign", "rolled_at"], name="rolls_in_order"),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(
                condition=models.Q(("state", "open")),
                fields=["campaign", "rolled_at"],
                name="rolls_open",
            ),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(
                condition=models.Q(("awaits__gt", "")),
                fields=["campaign", "rolled_at"],
                name="rolls_waiting",
            ),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(
                condition=models.Q(("state", "open")),
                fields=["campaign", "character", "state", "rolled_at"],
                name="rolls_open_by_character",
            ),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(
                fields=["campaign", "character", "rolled_at"], name="rolls_by_character"
            ),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(fields=["campaign", "seat", "rolled_at"], name="rolls_by_seat"),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(fields=["campaign", "skill", "rolled_at"], name="rolls_by_skill"),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(
                condition=models.Q(("visibility", "everyone"), _negated=True),
                fields=["campaign", "visibility", "rolled_at"],
                name="rolls_not_public",
            ),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(
                condition=models.Q(("void_reason__gt", "")),
                fields=["campaign", "rolled_at"],
                name="rolls_void",
            ),
        ),
        migrations.AddConstraint(
            model_name="roll",
            constraint=models.CheckConstraint(
                condition=models.Q(("outcome", ""), ("state", "declared"), _negated=True),
                name="declared_has_outcome",
            ),
        ),
        migrations.AddConstraint(
            model_name="roll",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("state", "open"), _negated=True), ("outcome", ""), _connector="OR"
                ),
                name="open_has_no_outcome",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("kind", "roll"), _negated=True),
                fields=["campaign", "at"],
                name="entries_in_order",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("kind", "roll"), _negated=True),
                fields=["campaign", "kind", "at"],
                name="entries_by_kind",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("kind", "roll"), _negated=True),
                fields=["campaign", "character", "at"],
                name="entries_by_character",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("kind", "roll"), _negated=True),
                fields=["campaign", "seat", "at"],
                name="entries_by_seat",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("undoes__isnull", False)),
                fields=["campaign", "undoes"],
                name="undoings",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("campaign", "number"), name="one_chain"),
        ),
        migrations.AddConstraint(
            model_name="answer",
            constraint=models.UniqueConstraint(
                fields=("request", "character"), name="one_answer_each"
            ),
        ),
    ]
