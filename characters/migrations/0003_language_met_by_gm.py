from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0002_pools")]

    # The history's next migration works out what it is for each language that is listed already.
    operations = [migrations.AddField("language", "met_by_gm", models.BooleanField(null=True))]
