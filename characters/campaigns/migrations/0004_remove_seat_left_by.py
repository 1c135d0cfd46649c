from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_departures")]

    operations = [migrations.RemoveField(model_name="seat", name="left_by")]
