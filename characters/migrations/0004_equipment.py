from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0003_language_met_by_gm"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="stats",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="item",
            name="adds",
            field=models.JSONField(default=dict, verbose_name="adds"),
        ),
        migrations.AddField(
            model_name="item",
            name="against",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="item",
            name="ammunition",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="item",
            name="does",
            field=models.CharField(
                blank=True, choices=[("damage", "Damage"), ("healing", "Healing")], max_length=10
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="hit",
            field=models.CharField(blank=True, max_length=200, verbose_name="roll to hit"),
        ),
        migrations.AddField(
            model_name="item",
            name="key",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="item",
            name="refills",
            field=models.BooleanField(default=False, verbose_name="refilled by a Rest"),
        ),
        migrations.AddField(
            model_name="item",
            name="tiny",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="item",
            name="worn",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="item",
            name="worn_adds",
            field=models.JSONField(default=dict, verbose_name="adds while worn"),
        ),
        migrations.AlterField(
            model_name="item",
            name="kind",
            field=models.CharField(
                choices=[
                    ("gear", "Gear"),
                    ("counter", "Counter"),
                    ("modifier", "Standing modifier"),
                    ("formula", "Saved formula"),
                    ("ability", "Spell or ability"),
                ],
                max_length=10,
            ),
        ),
    ]
