from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("annotation", "0003_models_and_releases")]

    operations = []
