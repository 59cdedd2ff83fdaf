from django.http import HttpRequest, HttpResponse

from annotation.access import READERS, Actor
from annotation.exports.queries import CONTENTS, Exporter
from annotation.pages import project_page, show


@project_page(READERS)
def export(request: HttpRequest, actor: Actor) -> HttpResponse:
    what = request.GET.get("what", "")
    what = what if what in CONTENTS else "gold"
    found = getattr(Exporter(actor), what)()
    return show(request, actor, "exports/export.html", contents=CONTENTS, what=what, export=found)
