import django.db.models.deletion
import django.db.models.functions.text
from django.db import migrations, models

import skills.models.sheets


class Migration(migrations.Migration):
    dependencies = [
        ("skills", "0002_pools"),
    ]

    operations = [
        migrations.AddField(
            model_name="ruleset",
            name="shipped_as",
            field=models.CharField(blank=True, editable=False, max_length=20),
        ),
        migrations.CreateModel(
            name="ClassLevel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("level", models.PositiveSmallIntegerField()),
                (
                    "needs",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="How much of the counter that counts towards levels.",
                        null=True,
                    ),
                ),
                (
                    "hit_die",
                    models.CharField(
                        blank=True,
                        help_text="The health gained, as in max(1, d8 + CON).",
                        max_length=200,
                        verbose_name="hit die",
                    ),
                ),
                (
                    "stats",
                    models.TextField(
                        blank=True,
                        help_text="Each stat's name and its number, with commas between.",
                        validators=[skills.models.sheets.validate_numbers],
                        verbose_name="stats",
                    ),
                ),
                (
                    "ranks",
                    models.TextField(
                        blank=True,
                        help_text="What skills stand at before any point is spent: Climb 3.",
                        validators=[skills.models.sheets.validate_numbers],
                        verbose_name="free ranks",
                    ),
                ),
                (
                    "character_class",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="levels",
                        to="skills.characterclass",
                    ),
                ),
            ],
            options={
                "verbose_name": "line of a class table",
                "verbose_name_plural": "lines of class tables",
                "ordering": ["level"],
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("character_class", "level"), name="level_has_one_line"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("level__range", (1, 99))),
                        name="class_level_level_in_range",
                        violation_error_message="Level must be from 1 to 99.",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("needs__range", (0, 999999999))),
                        name="class_level_needs_in_range",
                        violation_error_message="Needs must be from 0 to 999999999.",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Counter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.SlugField(
                        blank=True,
                        db_index=False,
                        help_text="What sheets and files call it. Left blank, it is made from the name. It never changes, so renaming is safe.",
                    ),
                ),
                (
                    "description",
                    models.TextField(blank=True, help_text="What players read about it."),
                ),
                (
                    "position",
                    models.SmallIntegerField(
                        default=0,
                        help_text="Lower numbers are listed first, and equal ones by name.",
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Nobody can choose it any more. Sheets that have it lose nothing.",
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("start", models.IntegerField(default=0, verbose_name="starts at")),
                (
                    "pinned",
                    models.BooleanField(
                        default=False,
                        help_text="Shown at the top of a sheet, and on the GM's screen.",
                    ),
                ),
                (
                    "advances",
                    models.BooleanField(
                        default=False,
                        help_text="Class tables say how much of it each level needs. Only one counter can.",
                        verbose_name="counts towards levels",
                    ),
                ),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="skills.ruleset"
                    ),
                ),
            ],
            options={
                "ordering": ["position", django.db.models.functions.text.Lower("name"), "pk"],
                "abstract": False,
                "default_related_name": "counters",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("ruleset", "key"), name="counter_key_is_unique"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("key", ""), _negated=True),
                        name="counter_has_a_key",
                        violation_error_message="It needs a key.",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("start__range", (-999999999, 999999999))),
                        name="counter_start_in_range",
                        violation_error_message="Start must be from -999999999 to 999999999.",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="KnownItem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.SlugField(
                        blank=True,
                        db_index=False,
                        help_text="What sheets and files call it. Left blank, it is made from the name. It never changes, so renaming is safe.",
                    ),
                ),
                (
                    "description",
                    models.TextField(blank=True, help_text="What players read about it."),
                ),
                (
                    "position",
                    models.SmallIntegerField(
                        default=0,
                        help_text="Lower numbers are listed first, and equal ones by name.",
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Nobody can choose it any more. Sheets that have it lose nothing.",
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                (
                    "is_ability",
                    models.BooleanField(
                        default=False,
                        help_text="It is listed apart from gear.",
                        verbose_name="spell or ability",
                    ),
                ),
                (
                    "tiny",
                    models.BooleanField(
                        default=False, help_text="It is not counted among the Gear lines."
                    ),
                ),
                (
                    "adds",
                    models.TextField(
                        blank=True,
                        help_text="To stats, rolls or skills, while it is on the sheet: Climb +1.",
                        validators=[skills.models.sheets.validate_numbers],
                        verbose_name="adds",
                    ),
                ),
                (
                    "worn_adds",
                    models.TextField(
                        blank=True,
                        help_text="The same, but only while it is worn or held ready.",
                        validators=[skills.models.sheets.validate_numbers],
                        verbose_name="adds while worn",
                    ),
                ),
                (
                    "hit",
                    models.CharField(
                        blank=True,
                        help_text="For a weapon: one of the ruleset's rolls, or else a formula.",
                        max_length=200,
                        verbose_name="roll to hit",
                    ),
                ),
                (
                    "against",
                    models.CharField(
                        blank=True,
                        help_text="The target's stat that the roll to hit must reach.",
                        max_length=80,
                    ),
                ),
                (
                    "formula",
                    models.CharField(
                        blank=True,
                        help_text="Its damage or healing, or whatever else it rolls. It can name attributes, Level, Gear lines, stats and counters.",
                        max_length=200,
                        verbose_name="formula",
                    ),
                ),
                (
                    "does",
                    models.CharField(
                        blank=True,
                        choices=[("damage", "Damage"), ("healing", "Healing")],
                        help_text="What the formula's total can be applied as.",
                        max_length=10,
                    ),
                ),
                (
                    "ammunition",
                    models.CharField(
                        blank=True,
                        help_text="The name of the gear that each attack uses one of.",
                        max_length=80,
                    ),
                ),
                (
                    "uses",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Of a spell or ability. Left blank, there is no limit.",
                        null=True,
                    ),
                ),
                ("refills", models.BooleanField(default=False, verbose_name="refilled by a Rest")),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="skills.ruleset"
                    ),
                ),
            ],
            options={
                "verbose_name": "item",
                "ordering": ["position", django.db.models.functions.text.Lower("name"), "pk"],
                "abstract": False,
                "default_related_name": "items",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("ruleset", "key"), name="knownitem_key_is_unique"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("key", ""), _negated=True),
                        name="knownitem_has_a_key",
                        violation_error_message="It needs a key.",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("does__in", ["", "damage", "healing"])),
                        name="item_does_is_known",
                        violation_error_message="Choose the does from the list.",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("uses__range", (1, 999))),
                        name="item_uses_in_range",
                        violation_error_message="Uses must be from 1 to 999.",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("against", ""), models.Q(("hit", ""), _negated=True), _connector="OR"
                        ),
                        name="item_against_goes_with_a_hit",
                        violation_error_message="Only a roll to hit is rolled against a stat. Give one, or leave Against blank.",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("uses__isnull", True), ("is_ability", True), _connector="OR"
                        ),
                        name="item_uses_belong_to_an_ability",
                        violation_error_message="Only a spell or ability has uses. Gear has a count, which its owner types.",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("refills", False), ("uses__isnull", False), _connector="OR"
                        ),
                        name="item_refills_its_uses",
                        violation_error_message="A Rest refills uses, so say how many it has.",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="NamedRoll",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.SlugField(
                        blank=True,
                        db_index=False,
                        help_text="What sheets and files call it. Left blank, it is made from the name. It never changes, so renaming is safe.",
                    ),
                ),
                (
                    "description",
                    models.TextField(blank=True, help_text="What players read about it."),
                ),
                (
                    "position",
                    models.SmallIntegerField(
                        default=0,
                        help_text="Lower numbers are listed first, and equal ones by name.",
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Nobody can choose it any more. Sheets that have it lose nothing.",
                    ),
                ),
                (
                    "formula",
                    models.CharField(
                        help_text="Dice and perhaps a target, as in d20 + STR >= 15. It can name attributes, Level, Gear lines, stats and counters.",
                        max_length=200,
                        verbose_name="formula",
                    ),
                ),
                (
                    "group",
                    models.CharField(
                        blank=True,
                        help_text="The heading that a sheet lists it under.",
                        max_length=30,
                    ),
                ),
                (
                    "naturals",
                    models.BooleanField(
                        default=False,
                        help_text="The first die's best face always succeeds, and its worst always fails.",
                        verbose_name="natural rolls decide it",
                    ),
                ),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="skills.ruleset"
                    ),
                ),
            ],
            options={
                "verbose_name": "roll",
                "ordering": ["position", django.db.models.functions.text.Lower("name"), "pk"],
                "abstract": False,
                "default_related_name": "rolls",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("ruleset", "key"), name="namedroll_key_is_unique"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("key", ""), _negated=True),
                        name="namedroll_has_a_key",
                        violation_error_message="It needs a key.",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Stat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.SlugField(
                        blank=True,
                        db_index=False,
                        help_text="What sheets and files call it. Left blank, it is made from the name. It never changes, so renaming is safe.",
                    ),
                ),
                (
                    "description",
                    models.TextField(blank=True, help_text="What players read about it."),
                ),
                (
                    "position",
                    models.SmallIntegerField(
                        default=0,
                        help_text="Lower numbers are listed first, and equal ones by name.",
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Nobody can choose it any more. Sheets that have it lose nothing.",
                    ),
                ),
                (
                    "formula",
                    models.CharField(
                        blank=True,
                        help_text="With no dice, as in 12 + DEX. It can name attributes, Level, Gear lines, stats and counters. A class table's number is used instead, where there is one. With neither, each player types it.",
                        max_length=200,
                        verbose_name="formula",
                    ),
                ),
                (
                    "pinned",
                    models.BooleanField(
                        default=False,
                        help_text="Shown at the top of a sheet, and on the GM's screen.",
                    ),
                ),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="skills.ruleset"
                    ),
                ),
            ],
            options={
                "ordering": ["position", django.db.models.functions.text.Lower("name"), "pk"],
                "abstract": False,
                "default_related_name": "stats",
                "constraints": [
                    models.UniqueConstraint(fields=("ruleset", "key"), name="stat_key_is_unique"),
                    models.CheckConstraint(
                        condition=models.Q(("key", ""), _negated=True),
                        name="stat_has_a_key",
                        violation_error_message="It needs a key.",
                    ),
                ],
            },
        ),
    ]
