from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

STATEMENTS = {
    "sqlite": [
        """CREATE VIRTUAL TABLE annotation_search USING fts5(
                text, context, content='', tokenize="unicode61 remove_diacritics 2 categories 'L* N* Co Mc Mn So'"
            )"""
    ],
    "postgresql": [
        "CREATE TABLE annotation_search (rowid bigint PRIMARY KEY, words tsvector NOT NULL)",
        "CREATE INDEX search_words ON annotation_search USING gin (words) WITH (gin_pending_list_limit = 256)",
    ],
}


def create(apps: object, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in STATEMENTS[editor.connection.vendor]:
        editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("annotation", "0001_initial")]

    operations = [migrations.RunPython(create)]
