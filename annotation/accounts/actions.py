"""Accounts, and the links and tokens that open them."""

import secrets
from datetime import timedelta

from axes.utils import reset
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from annotation.access import require_administrator
from annotation.database import writing
from annotation.errors import Refused
from annotation.folding import fold
from annotation.models import ApiToken, Link, Member, Role
from annotation.models.credentials import digest_of
from annotation.wording import quote

LINK_LIFETIME = timedelta(days=14)


def find_user(name: str) -> User | None:
    # SQLite ignores case in ASCII only.
    similar = User.objects.filter(username__iexact=name.strip()) if name.isascii() else User.objects.all()
    return next((user for user in similar if fold(user.username) == fold(name)), None)


def create_user(name: str) -> User:
    """With no password: only a link lets them in."""
    user = User(username=User.normalize_username(name.strip()))
    user.set_unusable_password()
    try:
        user.clean_fields()
    except ValidationError as error:
        raise Refused(
            f"{quote(name)} cannot be a user name. Use letters, digits and @ . + - _ with no spaces."
        ) from error
    user.save()
    return user


def may_open_account(issuer: User, user: User) -> bool:
    """Whoever holds a link holds the account, so it must give the issuer nothing that they lack."""
    if issuer.is_superuser:
        return True
    coordinated = Member.objects.filter(user=issuer, role=Role.COORDINATOR).values("project_id")
    roles = user.members.exclude(role="")
    return not user.is_superuser and roles.exists() and not roles.exclude(project_id__in=coordinated).exists()


def issue_link(purpose: Link.Purpose, user: User | None, issuer: User | None = None) -> str:
    """The link's path. It replaces the account's earlier links. With no issuer, the operator is asking."""
    secret = secrets.token_urlsafe(24)
    with writing():
        if issuer and user and not may_open_account(issuer, user):
            raise Refused(
                f"{user.username} also works in a project that you do not coordinate. Ask an administrator."
            )
        Link.objects.filter(Q(user=user, purpose=purpose) | Q(expires_at__lt=timezone.now())).delete()
        Link.objects.create(
            digest=digest_of(secret),
            purpose=purpose,
            user=user,
            issuer=issuer,
            expires_at=timezone.now() + LINK_LIFETIME,
        )
    return reverse("link", args=[secret])


def has_administrator() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def valid_link(secret: str) -> Link | None:
    link = Link.objects.filter(digest=digest_of(secret), expires_at__gt=timezone.now()).first()
    if link is None or (link.purpose == Link.Purpose.SETUP and has_administrator()):
        return None
    # The account may have gained roles elsewhere since the link was made.
    return None if link.issuer and link.user and not may_open_account(link.issuer, link.user) else link


def redeem_link(secret: str, name: str, password_hash: str) -> User:
    """Sets a password, once. A set-up link also makes its user the first administrator."""
    with writing():
        link = valid_link(secret)
        if link is None:
            raise Refused("This link has been used or has expired.")
        user = link.user or find_user(name) or create_user(name)
        user.password = password_hash
        user.is_superuser |= link.purpose == Link.Purpose.SETUP
        user.save()
        link.delete()
        reset(username=user.username)  # ends a lockout after wrong guesses
    return user


def reset_link_for(issuer: User, user: User) -> str:
    require_administrator(issuer)
    return issue_link(Link.Purpose.PASSWORD, user, issuer)


def create_token(user: User) -> str:
    secret = secrets.token_hex(24)
    with writing():
        ApiToken.objects.create(digest=digest_of(secret), user=user, prefix=secret[:6])
    return secret


def revoke_token(user: User, token: int) -> None:
    with writing():
        user.api_tokens.filter(pk=token).delete()
