from django.http import HttpRequest, HttpResponse

from annotation.access import READERS, Actor
from annotation.exports.queries import CONTENTS, Exporter
from annotation.pages import project_page, show

FORMATS = {
    "jsonl": ("JSONL", "One JSON object on each line. Exact."),
    "xlsx": ("Excel", "For reading and sorting. Exact, and nothing in it runs."),
    "csv": ("CSV", "A cell that starts with = + - or @ gets a leading apostrophe, so that it cannot run."),
    "parquet": ("Parquet", "For pandas and R, with typed columns. Exact."),
    "datasets": ("Hugging Face dataset", "A zipped folder that datasets.load_dataset opens."),
    "label-studio": ("Label Studio", "Its JSON: tasks with their annotations."),
}


@project_page(READERS)
def export(request: HttpRequest, actor: Actor) -> HttpResponse:
    what = request.GET.get("what", "")
    what = what if what in CONTENTS else "gold"
    formats = {name: texts for name, texts in FORMATS.items() if name != "label-studio" or what == "answers"}
    found = getattr(Exporter(actor), what)()
    context = {"contents": CONTENTS, "what": what, "formats": formats, "columns": list(found.columns)}
    return show(request, actor, "exports/export.html", export=found, **context)
