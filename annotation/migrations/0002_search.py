from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("annotation", "0001_initial")]

    operations = [
        migrations.RunSQL(
            """CREATE VIRTUAL TABLE annotation_search USING fts5(
                text, context, content='', tokenize="unicode61 remove_diacritics 2 categories 'L* N* Co Mc Mn So'"
            )""",
            "DROP TABLE annotation_search",
        )
    ]
