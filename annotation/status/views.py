from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from annotation.pages import user_of
from annotation.status import queries


@never_cache
@login_required
def status(request: HttpRequest) -> HttpResponse:
    return render(request, "status/status.html", queries.status(user_of(request)))
