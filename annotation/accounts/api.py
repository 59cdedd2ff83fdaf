from typing import Any

from django.contrib.auth.models import User
from django.shortcuts import get_object_or_404

from annotation.accounts import actions
from annotation.api.operations import Call, operation
from annotation.api.paging import Paging, each, paged
from annotation.api.shapes import FLAG, TEXT, TIME, WHOLE, page, record
from annotation.pages import to_send

ACCOUNT = record(id=WHOLE, name=TEXT, is_administrator=FLAG)


def _account(user: User) -> dict[str, Any]:
    return {"id": user.pk, "name": user.username, "is_administrator": user.is_superuser}


@operation("GET", None, gives=ACCOUNT)
def account(call: Call) -> Any:
    """Whose token or login this is."""
    return _account(call.user)


@operation("GET", None, Paging, page(record(id=WHOLE, prefix=TEXT, created_at=TIME)))
def tokens(call: Call) -> Any:
    """Your API tokens."""
    described = each(lambda token: {"id": token.pk, "prefix": token.prefix, "created_at": token.created_at})
    return paged(call, call.user.api_tokens.all(), described)


@operation("POST", None, gives=record(token=TEXT), status=201)
def create_token(call: Call) -> Any:
    """Make an API token. It is shown only now."""
    return {"token": actions.create_token(call.user)}


@operation("DELETE", None)
def revoke_token(call: Call, token: int) -> None:
    """Revoke one of your API tokens."""
    actions.revoke_token(call.user, token)


@operation("GET", None, Paging, page(ACCOUNT), for_administrators=True)
def accounts(call: Call) -> Any:
    """All accounts."""
    return paged(call, User.objects.all(), each(_account))


@operation("POST", None, gives=record(link=TEXT), status=201, for_administrators=True)
def password_link(call: Call, user: int) -> Any:
    """Make a one-time link that sets an account's password."""
    return {
        "link": to_send(call.request, actions.reset_link_for(call.user, get_object_or_404(User, pk=user)))
    }
