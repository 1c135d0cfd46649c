import django.db.models.deletion
from django.db import migrations, models

import characters.ids


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_gm_rolls_and_played_at"),
        ("characters", "0005_colours"),
        ("rolls", "0006_request_reason"),
    ]

    operations = [
        migrations.CreateModel(
            name="Clock",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="campaigns.campaign",
                    ),
                ),
                ("turn", models.PositiveIntegerField(default=0)),
                ("last_spent", models.JSONField(default=dict)),
            ],
        ),
        migrations.AlterField(
            model_name="entry",
            name="kind",
            field=models.CharField(
                choices=[
                    ("roll", "Rolls"),
                    ("step", "Spends and rulings"),
                    ("effect", "Effects"),
                    ("tie", "Names tied to sheets"),
                    ("sheet", "Sheet changes"),
                    ("request", "Requests"),
                    ("table", "Table events"),
                    ("seat", "Seats"),
                    ("note", "Notes"),
                    ("fight", "Fights"),
                    ("clock", "The clock"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Fight",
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
                (
                    "sharing",
                    models.CharField(
                        choices=[
                            ("kinds", "Monsters of a kind share a roll"),
                            ("sides", "Each side shares a roll"),
                            ("nobody", "Everyone rolls"),
                        ],
                        max_length=10,
                    ),
                ),
                ("round", models.PositiveIntegerField(default=1)),
                ("turn", models.JSONField(default=list)),
                ("known_turn", models.JSONField(default=list)),
                ("passed_from", models.CharField(blank=True, max_length=64)),
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Combatant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("initiative", models.IntegerField()),
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "fight",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="combatants",
                        to="rolls.fight",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Monster",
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
                ("name", models.CharField(max_length=55)),
                ("count", models.PositiveSmallIntegerField(default=1, verbose_name="how many")),
                ("health", models.CharField(max_length=200)),
                ("stats", models.JSONField(default=dict)),
                ("attacks", models.CharField(blank=True, max_length=400)),
                (
                    "others",
                    models.CharField(blank=True, max_length=400, verbose_name="anything else"),
                ),
                ("shown", models.BooleanField(default=False)),
                ("used_at", models.DateTimeField(auto_now=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="monsters",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["-used_at"],
            },
        ),
        migrations.CreateModel(
            name="Tactic",
            fields=[
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="characters.character",
                    ),
                ),
                ("weapon", models.CharField(blank=True, max_length=80)),
                (
                    "target",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Timer",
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
                ("name", models.CharField(max_length=40)),
                ("turns", models.PositiveIntegerField()),
                ("ends", models.PositiveIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="timers",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["ends", "name"],
            },
        ),
    ]
