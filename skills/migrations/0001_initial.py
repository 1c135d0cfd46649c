import uuid

import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
from django.conf import settings
from django.db import migrations, models

import skills.models.rulesets


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Origin",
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
                    "kind",
                    models.CharField(
                        choices=[("sign", "Ancient Sign"), ("social_class", "Social Class")],
                        help_text="A new character chooses one of each kind.",
                        max_length=20,
                    ),
                ),
            ],
            options={
                "verbose_name": "sign or social class",
                "verbose_name_plural": "signs and social classes",
                "ordering": ["position", django.db.models.functions.text.Lower("name"), "pk"],
                "abstract": False,
                "default_related_name": "origins",
            },
        ),
        migrations.CreateModel(
            name="Category",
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
                    "prerequisite",
                    models.ForeignKey(
                        blank=True,
                        help_text="An Advanced category names the Basic one that must be held first. A Basic category leaves this blank.",
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="advanced",
                        to="skills.category",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "categories",
                "ordering": ["position", django.db.models.functions.text.Lower("name"), "pk"],
                "abstract": False,
                "default_related_name": "categories",
            },
        ),
        migrations.CreateModel(
            name="OriginCategory",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "category",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="skills.category",
                    ),
                ),
                (
                    "origin",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="skills.origin",
                    ),
                ),
            ],
            options={
                "verbose_name": "grant of a category",
                "verbose_name_plural": "grants of categories",
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="origin",
            name="categories",
            field=models.ManyToManyField(
                blank=True, through="skills.OriginCategory", to="skills.category"
            ),
        ),
        migrations.CreateModel(
            name="Ruleset",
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
                    "system",
                    models.CharField(
                        choices=skills.models.rulesets.system_choices,
                        help_text="How its checks are rolled.",
                        max_length=20,
                    ),
                ),
                (
                    "notice",
                    models.TextField(
                        blank=True,
                        help_text="Shown to players with the catalogue: where the lists come from, say.",
                    ),
                ),
                (
                    "score_formula",
                    models.CharField(
                        default="3d6",
                        help_text="The dice that a new character rolls for each attribute.",
                        max_length=40,
                        validators=[skills.models.rulesets.validate_formula],
                    ),
                ),
                (
                    "no_sure_things",
                    models.BooleanField(
                        default=False,
                        help_text="A house rule: modifiers move the chance, and no check is certain or hopeless.",
                    ),
                ),
                (
                    "starting_points",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="The Skill Points that a new character has to spend on rolls.",
                    ),
                ),
                (
                    "difficulties",
                    models.JSONField(
                        blank=True,
                        default=list,
                        validators=[skills.models.rulesets.validate_difficulties],
                    ),
                ),
                ("revision", models.UUIDField(default=uuid.uuid4, editable=False)),
                (
                    "editors",
                    models.ManyToManyField(
                        blank=True,
                        help_text="They can edit this ruleset and nothing else, from their campaign's Rules page. Their edits reach every campaign that plays by it, so give a GM a duplicate.",
                        related_name="edited_rulesets",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="origin",
            name="ruleset",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, to="skills.ruleset"
            ),
        ),
        migrations.CreateModel(
            name="ModifierBand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("lowest", models.PositiveSmallIntegerField(verbose_name="lowest score")),
                ("highest", models.PositiveSmallIntegerField(verbose_name="highest score")),
                ("modifier", models.SmallIntegerField()),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bands",
                        to="skills.ruleset",
                    ),
                ),
            ],
            options={
                "ordering": ["lowest"],
            },
        ),
        migrations.CreateModel(
            name="LanguageKind",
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
                    "penalty",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="How much harder it is to know a language of this kind.",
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
                "default_related_name": "language_kinds",
            },
        ),
        migrations.CreateModel(
            name="Feat",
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
                    "effect",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("points", "Adds Skill Points"),
                            ("recover", "Recovers a traded skill"),
                        ],
                        help_text="With no effect, a feat is a name and a note on the sheet.",
                        max_length=20,
                    ),
                ),
                (
                    "points",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="How many Skill Points it adds, if that is its effect."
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
                "default_related_name": "feats",
            },
        ),
        migrations.CreateModel(
            name="CharacterClass",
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
                    "first_points",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Each skill point raises one rank by one.",
                        verbose_name="points at level 1",
                    ),
                ),
                (
                    "later_points",
                    models.PositiveSmallIntegerField(
                        default=0, verbose_name="points at each later level"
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
                "verbose_name": "class",
                "verbose_name_plural": "classes",
                "ordering": ["position", django.db.models.functions.text.Lower("name"), "pk"],
                "abstract": False,
                "default_related_name": "classes",
            },
        ),
        migrations.AddField(
            model_name="category",
            name="ruleset",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, to="skills.ruleset"
            ),
        ),
        migrations.CreateModel(
            name="Skill",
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
                    "attribute",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("strength", "Strength"),
                            ("dexterity", "Dexterity"),
                            ("constitution", "Constitution"),
                            ("intelligence", "Intelligence"),
                            ("wisdom", "Wisdom"),
                            ("charisma", "Charisma"),
                        ],
                        help_text="Its modifier applies to a roll.",
                        max_length=20,
                    ),
                ),
                (
                    "second_attribute",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("strength", "Strength"),
                            ("dexterity", "Dexterity"),
                            ("constitution", "Constitution"),
                            ("intelligence", "Intelligence"),
                            ("wisdom", "Wisdom"),
                            ("charisma", "Charisma"),
                        ],
                        help_text="The roller may use this one instead. A skill that sneaks uses it to hide an object.",
                        max_length=20,
                    ),
                ),
                (
                    "passive",
                    models.BooleanField(
                        default=False,
                        help_text="Never rolled: in effect when trained, and nothing otherwise.",
                    ),
                ),
                (
                    "trained_only",
                    models.BooleanField(default=False, help_text="It cannot be tried untrained."),
                ),
                (
                    "free_when_asked",
                    models.BooleanField(
                        default=False,
                        help_text="When the GM asks for this roll, the Skill Point is free.",
                    ),
                ),
                (
                    "effect",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("heal", "Heals or harms a patient"),
                            ("learn", "Learns a language"),
                            ("stealth", "Sneaks: opposed, and can surprise"),
                            ("sneak_attack", "Multiplies damage"),
                        ],
                        help_text="What a roll does beyond succeeding or failing. Any skill can borrow one.",
                        max_length=20,
                    ),
                ),
                (
                    "retry_limit",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("level", "After a failure, not until the next level"),
                            ("encounter", "Once per encounter or injury"),
                        ],
                        help_text="When it can be tried again on the same subject.",
                        max_length=20,
                    ),
                ),
                (
                    "subject",
                    models.CharField(
                        blank=True,
                        help_text="What it is tried on, as the sheet should ask: Patient, Area, Topic.",
                        max_length=30,
                    ),
                ),
                (
                    "minutes",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="How long an attempt takes. At 0, the card does not say.",
                    ),
                ),
                (
                    "opposed_by",
                    models.ForeignKey(
                        blank=True,
                        help_text="What an observer rolls against it, if not the ruleset's usual skill.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="skills.skill",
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
                "default_related_name": "skills",
            },
        ),
        migrations.AddField(
            model_name="ruleset",
            name="observer_skill",
            field=models.ForeignKey(
                blank=True,
                help_text="What an observer rolls in an opposed check, unless the skill names another. Left blank, both sides roll the same skill.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="skills.skill",
            ),
        ),
        migrations.CreateModel(
            name="QuickModifier",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "label",
                    models.CharField(
                        help_text="Offered as one tap when the skill is rolled: Heavy load, Good tools.",
                        max_length=30,
                        validators=[
                            django.core.validators.RegexValidator(
                                "[;|\\n]|(?<=[\\d)])\\s*,",
                                "A label cannot hold ; or |, nor a comma after a number or a bracket.",
                                inverse_match=True,
                            )
                        ],
                    ),
                ),
                (
                    "value",
                    models.SmallIntegerField(help_text="Positive helps and negative hinders."),
                ),
                (
                    "skill",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="quick_modifiers",
                        to="skills.skill",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="CategorySkill",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "category",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="skills.category",
                    ),
                ),
                (
                    "skill",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="skills.skill",
                    ),
                ),
            ],
            options={
                "verbose_name": "place in a category",
                "verbose_name_plural": "places in categories",
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="category",
            name="skills",
            field=models.ManyToManyField(
                blank=True, through="skills.CategorySkill", to="skills.skill"
            ),
        ),
        migrations.AddConstraint(
            model_name="origincategory",
            constraint=models.UniqueConstraint(
                fields=("origin", "category"), name="category_is_granted_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="origin",
            constraint=models.UniqueConstraint(
                fields=("ruleset", "key"), name="origin_key_is_unique"
            ),
        ),
        migrations.AddConstraint(
            model_name="origin",
            constraint=models.CheckConstraint(
                condition=models.Q(("key", ""), _negated=True),
                name="origin_has_a_key",
                violation_error_message="It needs a key.",
            ),
        ),
        migrations.AddConstraint(
            model_name="origin",
            constraint=models.CheckConstraint(
                condition=models.Q(("kind__in", ["sign", "social_class"])),
                name="origin_kind_is_known",
                violation_error_message="Choose the kind from the list.",
            ),
        ),
        migrations.AddConstraint(
            model_name="modifierband",
            constraint=models.CheckConstraint(
                condition=models.Q(("lowest__lte", models.F("highest"))),
                name="band_runs_upwards",
                violation_error_message="The lowest score cannot be above the highest.",
            ),
        ),
        migrations.AddConstraint(
            model_name="modifierband",
            constraint=models.CheckConstraint(
                condition=models.Q(("highest__range", (0, 100))),
                name="band_highest_in_range",
                violation_error_message="Highest must be from 0 to 100.",
            ),
        ),
        migrations.AddConstraint(
            model_name="modifierband",
            constraint=models.CheckConstraint(
                condition=models.Q(("modifier__range", (-20, 20))),
                name="band_modifier_in_range",
                violation_error_message="Modifier must be from -20 to 20.",
            ),
        ),
        migrations.AddConstraint(
            model_name="languagekind",
            constraint=models.UniqueConstraint(
                fields=("ruleset", "key"), name="languagekind_key_is_unique"
            ),
        ),
        migrations.AddConstraint(
            model_name="languagekind",
            constraint=models.CheckConstraint(
                condition=models.Q(("key", ""), _negated=True),
                name="languagekind_has_a_key",
                violation_error_message="It needs a key.",
            ),
        ),
        migrations.AddConstraint(
            model_name="languagekind",
            constraint=models.CheckConstraint(
                condition=models.Q(("penalty__range", (0, 20))),
                name="language_kind_penalty_in_range",
                violation_error_message="Penalty must be from 0 to 20.",
            ),
        ),
        migrations.AddConstraint(
            model_name="feat",
            constraint=models.UniqueConstraint(
                fields=("ruleset", "key"), name="feat_key_is_unique"
            ),
        ),
        migrations.AddConstraint(
            model_name="feat",
            constraint=models.CheckConstraint(
                condition=models.Q(("key", ""), _negated=True),
                name="feat_has_a_key",
                violation_error_message="It needs a key.",
            ),
        ),
        migrations.AddConstraint(
            model_name="feat",
            constraint=models.CheckConstraint(
                condition=models.Q(("effect__in", ["", "points", "recover"])),
                name="feat_effect_is_known",
                violation_error_message="Choose the effect from the list.",
            ),
        ),
        migrations.AddConstraint(
            model_name="feat",
            constraint=models.CheckConstraint(
                condition=models.Q(("points__range", (0, 99))),
                name="feat_points_in_range",
                violation_error_message="Points must be from 0 to 99.",
            ),
        ),
        migrations.AddConstraint(
            model_name="feat",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("effect", "points"), ("points__gt", 0)),
                    models.Q(models.Q(("effect", "points"), _negated=True), ("points", 0)),
                    _connector="OR",
                ),
                name="feat_points_go_with_their_effect",
                violation_error_message="A feat that adds Skill Points needs 1 or more, and any other feat needs 0.",
            ),
        ),
        migrations.AddConstraint(
            model_name="characterclass",
            constraint=models.UniqueConstraint(
                fields=("ruleset", "key"), name="characterclass_key_is_unique"
            ),
        ),
        migrations.AddConstraint(
            model_name="characterclass",
            constraint=models.CheckConstraint(
                condition=models.Q(("key", ""), _negated=True),
                name="characterclass_has_a_key",
                violation_error_message="It needs a key.",
            ),
        ),
        migrations.AddConstraint(
            model_name="characterclass",
            constraint=models.CheckConstraint(
                condition=models.Q(("first_points__range", (0, 99))),
                name="class_first_points_in_range",
                violation_error_message="First points must be from 0 to 99.",
            ),
        ),
        migrations.AddConstraint(
            model_name="characterclass",
            constraint=models.CheckConstraint(
                condition=models.Q(("later_points__range", (0, 99))),
                name="class_later_points_in_range",
                violation_error_message="Later points must be from 0 to 99.",
            ),
        ),
        migrations.AddConstraint(
            model_name="skill",
            constraint=models.UniqueConstraint(
                fields=("ruleset", "key"), name="skill_key_is_unique"
            ),
        ),
        migrations.AddConstraint(
            model_name="skill",
            constraint=models.CheckConstraint(
                condition=models.Q(("key", ""), _negated=True),
                name="skill_has_a_key",
                violation_error_message="It needs a key.",
            ),
        ),
        migrations.AddConstraint(
            model_name="skill",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "attribute__in",
                        [
                            "",
                            "strength",
                            "dexterity",
                            "constitution",
                            "intelligence",
                            "wisdom",
                            "charisma",
                        ],
                    )
                ),
                name="skill_attribute_is_known",
                violation_error_message="Choose the attribute from the list.",
            ),
        ),
        migrations.AddConstraint(
            model_name="skill",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "second_attribute__in",
                        [
                            "",
                            "strength",
                            "dexterity",
                            "constitution",
                            "intelligence",
                            "wisdom",
                            "charisma",
                        ],
                    )
                ),
                name="skill_second_attribute_is_known",
                violation_error_message="Choose the second attribute from the list.",
            ),
        ),
        migrations.AddConstraint(
            model_name="skill",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("effect__in", ["", "heal", "learn", "stealth", "sneak_attack"])
                ),
                name="skill_effect_is_known",
                violation_error_message="Choose the effect from the list.",
            ),
        ),
        migrations.AddConstraint(
            model_name="skill",
            constraint=models.CheckConstraint(
                condition=models.Q(("retry_limit__in", ["", "level", "encounter"])),
                name="skill_retry_limit_is_known",
                violation_error_message="Choose the retry limit from the list.",
            ),
        ),
        migrations.AddConstraint(
            model_name="skill",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("second_attribute", ""),
                    models.Q(
                        ("attribute", ""),
                        ("attribute", models.F("second_attribute")),
                        _connector="OR",
                        _negated=True,
                    ),
                    _connector="OR",
                ),
                name="skill_second_attribute_is_another",
                violation_error_message="A second attribute needs a first one, and must differ from it.",
            ),
        ),
        migrations.AddConstraint(
            model_name="skill",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("passive", False),
                    models.Q(("free_when_asked", False), ("retry_limit", "")),
                    _connector="OR",
                ),
                name="passive_skill_is_never_rolled",
                violation_error_message="A passive skill is never rolled, so it has no free point and no retry limit.",
            ),
        ),
        migrations.AddConstraint(
            model_name="skill",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("retry_limit", ""), models.Q(("subject", ""), _negated=True), _connector="OR"
                ),
                name="skill_limit_has_a_subject",
                violation_error_message="A retry limit needs a subject to apply to, such as Area or Topic.",
            ),
        ),
        migrations.AddConstraint(
            model_name="skill",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("effect", "sneak_attack"), _negated=True),
                    models.Q(("attribute", ""), ("retry_limit", "")),
                    _connector="OR",
                ),
                name="multiplier_is_not_a_check",
                violation_error_message="A skill that multiplies damage is not a check, so it has no attribute and no retry limit.",
            ),
        ),
        migrations.AddConstraint(
            model_name="ruleset",
            constraint=models.UniqueConstraint(fields=("key",), name="ruleset_key_is_unique"),
        ),
        migrations.AddConstraint(
            model_name="ruleset",
            constraint=models.CheckConstraint(
                condition=models.Q(("key", ""), _negated=True),
                name="ruleset_has_a_key",
                violation_error_message="A ruleset needs a key.",
            ),
        ),
        migrations.AddConstraint(
            model_name="ruleset",
            constraint=models.CheckConstraint(
                condition=models.Q(("starting_points__range", (0, 99))),
                name="ruleset_starting_points_in_range",
                violation_error_message="Starting points must be from 0 to 99.",
            ),
        ),
        migrations.AddConstraint(
            model_name="quickmodifier",
            constraint=models.UniqueConstraint(
                fields=("skill", "label"), name="quick_modifier_is_unique"
            ),
        ),
        migrations.AddConstraint(
            model_name="quickmodifier",
            constraint=models.CheckConstraint(
                condition=models.Q(("value__range", (-10, 10))),
                name="quick_modifier_value_in_range",
                violation_error_message="Value must be from -10 to 10.",
            ),
        ),
        migrations.AddConstraint(
            model_name="quickmodifier",
            constraint=models.CheckConstraint(
                condition=models.Q(("value", 0), _negated=True),
                name="quick_modifier_modifies",
                violation_error_message="A modifier of 0 would change nothing.",
            ),
        ),
        migrations.AddConstraint(
            model_name="categoryskill",
            constraint=models.UniqueConstraint(
                fields=("category", "skill"), name="skill_is_listed_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="category",
            constraint=models.UniqueConstraint(
                fields=("ruleset", "key"), name="category_key_is_unique"
            ),
        ),
        migrations.AddConstraint(
            model_name="category",
            constraint=models.CheckConstraint(
                condition=models.Q(("key", ""), _negated=True),
                name="category_has_a_key",
                violation_error_message="It needs a key.",
            ),
        ),
        migrations.AddConstraint(
            model_name="category",
            constraint=models.CheckConstraint(
                condition=models.Q(("prerequisite", models.F("id")), _negated=True),
                name="category_does_not_need_itself",
                violation_error_message="A category cannot be its own prerequisite.",
            ),
        ),
    ]
