from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import login, password_validation, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from annotation.accounts import actions
from annotation.models import Link
from annotation.pages import number_in, refusals_on, to_send, user_of

BACKEND = "django.contrib.auth.backends.ModelBackend"


def health(request: HttpRequest) -> HttpResponse:
    connection.ensure_connection()
    return JsonResponse({"status": "ok"})


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That name and password do not match."
    }

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["username"].label = "User name"

    def clean_username(self) -> str:
        typed: str = self.cleaned_data["username"]
        user = actions.find_user(typed)
        return user.username if user else typed


class SignIn(LoginView):
    template_name = "accounts/login.html"
    form_class = SignInForm

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(**context, is_new=not User.objects.exists())


class LinkForm(forms.Form):
    username = forms.CharField(
        label="User name", max_length=150, widget=forms.TextInput({"autocomplete": "username"})
    )
    password = forms.CharField(
        strip=False,
        max_length=200,
        help_text="At least 8 characters.",
        validators=[password_validation.validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


@never_cache
def open_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Opening a link does not use it up, since mail and chat programs open links to preview them."""
    link = actions.valid_link(secret)
    if link is None:
        return render(request, "accounts/expired.html", status=410)
    if link.purpose == Link.Purpose.DEMO:
        login(request, link.user, BACKEND)
        return redirect("projects")
    form = LinkForm(request.POST or None, initial={"username": link.user.username if link.user else ""})
    form.fields["username"].disabled = link.user is not None
    if form.is_valid():
        with refusals_on(form):
            hashed = make_password(form.cleaned_data["password"])
            login(request, actions.redeem_link(secret, form.cleaned_data["username"], hashed), BACKEND)
            return redirect("projects")
    return render(request, "accounts/link.html", {"form": form, "link": link})


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = PasswordChangeForm(user, request.POST or None)
    form.fields["old_password"].widget.attrs.pop("autofocus")
    form.fields["new_password1"].help_text = "At least 8 characters."
    form.fields["new_password2"].help_text = ""
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed, and your other sessions are signed out.")
        return redirect("account")
    context = {
        "form": form,
        "tokens": user.api_tokens.order_by("id"),
        "secret": request.session.pop("secret", ""),
    }
    return render(request, "accounts/account.html", context)


@login_required
@require_POST
def tokens(request: HttpRequest) -> HttpResponse:
    if token := number_in(request, "revoke"):
        actions.revoke_token(user_of(request), token)
    else:
        request.session["secret"] = actions.create_token(user_of(request))
    return redirect("account")


@never_cache
@login_required
def accounts(request: HttpRequest) -> HttpResponse:
    if not user_of(request).is_superuser:
        raise PermissionDenied("Only an administrator can see all accounts.")
    context: dict[str, Any] = {"accounts": User.objects.order_by("username")}
    if request.method == "POST":
        user = get_object_or_404(User, pk=number_in(request, "user"))
        context |= {
            "link": to_send(request, actions.reset_link_for(user_of(request), user)),
            "owner": user,
        }
    return render(request, "accounts/accounts.html", context)
