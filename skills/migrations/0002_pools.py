import django.db.models.deletion
import django.db.models.functions.text
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

FIELDS = ("key", "name", "description", "start", "refills", "position")
X_IN_SIX = (
    ("grit", "Grit", "Stamina, nerve and luck.", 4, True, 10),
    ("flesh", "Flesh", "What real wounds come off.", 4, False, 20),
)
TRAINED = (("hit-points", "Hit points", "How much harm you can take.", 10, False, 10),)


def give_pools(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Each stored ruleset gains the health that its system had in code."""
    database = schema_editor.connection.alias
    rulesets = apps.get_model("skills", "Ruleset").objects.using(database)
    pools = apps.get_model("skills", "Pool").objects.using(database)
    for ruleset_id, system in rulesets.values_list("pk", "system"):
        for values in X_IN_SIX if system == "x-in-6" else TRAINED:
            pools.create(ruleset_id=ruleset_id, **dict(zip(FIELDS, values, strict=True)))


class Migration(migrations.Migration):
    dependencies = [
        ("skills", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="ruleset",
            name="two_dice_harm",
            field=models.PositiveSmallIntegerField(
                default=1,
                help_text="What a failed treatment costs the patient when it is rolled on two dice.",
                verbose_name="health lost on two dice",
            ),
        ),
        migrations.CreateModel(
            name="Pool",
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
                    "start",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="What a new sheet starts with. Each player can then type their own.",
                        verbose_name="starting maximum",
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
                "verbose_name": "health pool",
                "ordering": ["position", django.db.models.functions.text.Lower("name"), "pk"],
                "abstract": False,
                "default_related_name": "pools",
                "constraints": [
                    models.UniqueConstraint(fields=("ruleset", "key"), name="pool_key_is_unique"),
                    models.CheckConstraint(
                        condition=models.Q(("key", ""), _negated=True),
                        name="pool_has_a_key",
                        violation_error_message="It needs a key.",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("start__range", (0, 9999))),
                        name="pool_start_in_range",
                        violation_error_message="Start must be from 0 to 9999.",
                    ),
                ],
            },
        ),
        migrations.RunPython(give_pools, migrations.RunPython.noop),
    ]
