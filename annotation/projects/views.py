from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation.access import COORDINATORS, EVERYONE, READERS, Actor, require_administrator
from annotation.accounts.actions import may_open_account
from annotation.codebooks import yaml_format
from annotation.labelstudio.actions import create_with_config
from annotation.models import Answer, Event, Member, Project, Role
from annotation.pages import go, page_of, project_page, refusals_on, show, to_send, user_of
from annotation.projects import actions, deletion, queries
from annotation.projects.forms import InviteForm, ProjectForm, SettingsForm
from annotation.rounds.blindness import note_seen
from annotation.rounds.queries import work_of


@login_required
def projects(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    members = list(queries.memberships(user).order_by("project__title"))
    everything = Project.objects.filter(deleted_at=None)
    others = everything.exclude(pk__in=[member.project_id for member in members]) if user.is_superuser else []
    if len(members) == 1 and not others and "all" not in request.GET:
        return redirect("home", members[0].project.slug)
    context = {"members": members, "others": others, "deleted": deletion.restorable(user)}
    return render(request, "projects/list.html", context | {"may_create": actions.may_create_projects(user)})


@login_required
def new_project(request: HttpRequest) -> HttpResponse:
    if not actions.may_create_projects(user_of(request)):
        raise PermissionDenied("Administrators and coordinators create projects.")
    form = ProjectForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            found = form.codebook()
            create = partial(actions.create_project_as, user_of(request))
            project = create_with_config(create, form.setup(found.codebook), found.studio_config)
            if found.notes:
                messages.info(request, "\n".join(found.notes))
            return redirect("codebook" if found.notes else "home", project.slug)
    return render(request, "projects/new.html", {"form": form, "presets": yaml_format.preset_descriptions()})


@login_required
@require_POST
def join(request: HttpRequest) -> HttpResponse:
    require_administrator(user_of(request))
    project = get_object_or_404(Project, deleted_at=None, slug=request.POST.get("project"))
    actions.join_as_administrator(user_of(request), project)
    return redirect("home", project.slug)


@project_page(EVERYONE)
def home(request: HttpRequest, actor: Actor) -> HttpResponse:
    if actor.reads:
        return show(request, actor, "projects/home.html", **queries.overview(actor))
    return show(
        request,
        actor,
        "projects/annotator.html",
        work=work_of(actor),
        discussions=queries.discussions_of(actor),
    )


@project_page(COORDINATORS)
def settings(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = SettingsForm(actor.project, request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            actions.change_settings(actor, **form.settings())
            messages.success(request, "The settings are saved.")
            return go(actor, "settings")
    return show(request, actor, "projects/settings.html", form=form)


@project_page(COORDINATORS)
def people(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = InviteForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            member = actions.invite(actor, form.cleaned_data["name"], form.cleaned_data["role"])
            if (
                member.user
                and not member.user.has_usable_password()
                and may_open_account(user_of(request), member.user)
            ):
                return _offer_link(request, actor, member)
            messages.success(request, f"{member.name} already has an account, and is now {member.role} here.")
            return go(actor, "people")
    given = (
        Answer.of(actor.project)
        .filter(revision=1, skipped=False)
        .values_list("member_id")
        .annotate(Count("id"))
    )
    answers = dict(given)
    members = list(actor.project.members.select_related("user").order_by("name"))
    former = [member for member in members if not member.role and (member.user or member.pk in answers)]
    context = {"members": [member for member in members if member.role], "former": former, "answers": answers}
    return show(
        request,
        actor,
        "projects/people.html",
        form=form,
        roles=Role.choices,
        link=request.session.pop("link", None),
        **context,
    )


def _offer_link(request: HttpRequest, actor: Actor, member: Member) -> HttpResponse:
    request.session["link"] = {
        "name": member.name,
        "url": to_send(request, actions.password_link(actor, member)),
    }
    return go(actor, "people")


@project_page(COORDINATORS)
@require_POST
def person(request: HttpRequest, actor: Actor, member: int) -> HttpResponse:
    found = get_object_or_404(actor.project.members, pk=member)
    if "link" in request.POST:
        return _offer_link(request, actor, found)
    was_researcher = found.role == Role.RESEARCHER
    actions.set_role(actor, found, "" if "remove" in request.POST else request.POST.get("role", found.role))
    if not found.role:
        messages.success(request, f"{found.name} is removed. Their answers stay.")
    elif was_researcher and found.role != Role.RESEARCHER:
        later = "They could read the rounds so far, so they can label only in later ones."
        messages.success(request, f"{found.name} is now {found.role}. {later}")
    else:
        messages.success(request, f"{found.name} is now {found.role}.")
    return redirect("projects") if found == actor.member else go(actor, "people")


@project_page(READERS)
def activity(request: HttpRequest, actor: Actor) -> HttpResponse:
    topic = request.GET.get("topic", "")
    page = page_of(request, queries.events(actor, topic).order_by("-id"))
    note_seen(actor, [event.item_id for event in page if event.item_id])
    return show(request, actor, "projects/activity.html", page=page, topics=Event.Topic.choices, topic=topic)
