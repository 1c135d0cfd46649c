from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rolls", "0005_history_by_number")]

    operations = [
        migrations.AddField(
            model_name="request",
            name="reason",
            field=models.CharField(blank=True, max_length=80),
        ),
    ]
