from django.db import migrations, models

import characters.campaigns.models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0005_receipt_made"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="gm_rolls",
            field=models.JSONField(
                blank=True,
                default=characters.campaigns.models.first_gm_rolls,
                verbose_name="the GM's saved rolls",
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="played_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
    ]
