from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from annotation.access import COORDINATORS, Actor
from annotation.erasure import actions, queries
from annotation.forms import LinesField
from annotation.pages import go, project_page, refusals_on, show

PREVIEWED = 8


class ErasureForm(forms.Form):
    ids = LinesField(3, label="Ids of posts", help_text="One on each line.")
    authors = LinesField(3, help_text="One on each line. All of their posts go, and their follows.")


@project_page(COORDINATORS)
def erase(request: HttpRequest, actor: Actor) -> HttpResponse:
    form, reach = ErasureForm(request.POST or None, initial={"ids": request.GET.get("id", "")}), None
    if form.is_valid():
        with refusals_on(form):
            if "confirmed" in request.POST:
                messages.success(request, actions.erase(actor, **form.cleaned_data))
                return go(actor, "erase")
            reach = queries.reach_of(actor, **form.cleaned_data)
    context = {
        "reach": reach,
        "shown": reach and reach.rows[:PREVIEWED],
        "erased": actor.project.erased.count(),
    }
    return show(request, actor, "erasure/erase.html", form=form, **context)
