import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("annotation", "0003_models_and_releases")]

    operations = [
        migrations.CreateModel(
            name="StudioServer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True,
                        primary_key=True,
                        serialize=False,
                        verbose_name="ID",
                    ),
                ),
                ("address", models.CharField(max_length=500)),
                ("token", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="StudioProject",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True,
                        primary_key=True,
                        serialize=False,
                        verbose_name="ID",
                    ),
                ),
                ("config", models.TextField()),
                ("codebook_version", models.PositiveIntegerField()),
                ("number", models.PositiveIntegerField(null=True)),
                ("made_at", models.CharField(default="", max_length=40)),
                ("title", models.TextField(default="")),
                ("is_filled", models.BooleanField(default=False)),
                ("pulled_at", models.DateTimeField(null=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="studio_projects",
                        to="annotation.project",
                    ),
                ),
                (
                    "round",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="studio_project",
                        to="annotation.round",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("round", None)),
                        fields=("project",),
                        name="one_label_studio_origin",
                    )
                ],
            },
        ),
    ]
