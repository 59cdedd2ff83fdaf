from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from annotation.access import READERS, Actor
from annotation.exports.queries import Sharing
from annotation.pages import go, project_page, refusals_on, show
from annotation.releases import actions


class ReleaseForm(forms.Form):
    name = forms.CharField(max_length=60, help_text="Such as v1.0. It cannot be used again.")
    pseudonymise = forms.BooleanField(
        required=False, initial=True, label="Replace annotators’ names by pseudonyms"
    )
    ids_only = forms.BooleanField(
        required=False,
        label="Leave out texts, authors and metadata, for platforms that allow sharing ids only",
    )


@project_page(READERS)
def releases(request: HttpRequest, actor: Actor) -> HttpResponse:
    made = list(actor.project.releases.select_related("created_by").order_by("-id"))
    form = ReleaseForm(request.POST or None, initial={"name": f"v{len(made) + 1}"})
    if form.is_valid():
        with refusals_on(form):
            sharing = Sharing(form.cleaned_data["pseudonymise"], not form.cleaned_data["ids_only"])
            release = actions.create_release(actor, form.cleaned_data["name"], sharing)
            messages.success(request, f"Release {release} is frozen.")
            return go(actor, "releases")
    return show(request, actor, "releases/list.html", form=form, releases=made)
