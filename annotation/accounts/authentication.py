"""Who is calling the API, found in one query."""

from django.contrib.auth.models import User
from django.core.cache import cache
from django.db import connection
from django.utils import timezone
from rest_framework import authentication, exceptions
from rest_framework.request import Request

from annotation.database import select
from annotation.models.credentials import digest_of

_USER = "SELECT u.id, u.is_superuser, u.username FROM auth_user u WHERE u.is_active AND {condition}"
_TOKEN_OWNER = _USER.format(
    condition="u.id = (SELECT user_id FROM annotation_apitoken WHERE digest = %(digest)s)"
)
_SESSION_OWNER = _USER.format(
    condition="""u.id = %(user)s AND u.password = %(password)s AND EXISTS (
        SELECT 1 FROM django_session WHERE session_key = %(session)s AND expire_date > %(now)s)"""
)


def _user(sql: str, **parameters: object) -> User | None:
    for user_id, is_superuser, username in select(sql, parameters):
        # from_db loads any other field when it is first used.
        return User.from_db(
            "default", ["id", "is_superuser", "username"], [user_id, bool(is_superuser), username]
        )
    return None


class SessionAuthentication(authentication.SessionAuthentication):
    """Django checks a session once. A session never changes owner, so after that it only has to be alive.

    Signing out, expiry, a new password and deactivation all still hold from the next request on.
    """

    def authenticate(self, request: Request) -> tuple[User, None] | None:
        session = request.session.session_key
        if not session:
            return None
        cache_key = f"session-owner-{digest_of(session)}"
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        if (owner := cache.get(cache_key)) and (
            user := _user(_SESSION_OWNER, session=session, now=now, **owner)
        ):
            request.session.accessed = True  # so that the reply has `Vary: Cookie`
            self.enforce_csrf(request)
            return user, None
        if checked := super().authenticate(request):
            cache.set(cache_key, {"user": checked[0].pk, "password": checked[0].password}, timeout=None)
        return checked


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        user = _user(_TOKEN_OWNER, digest=digest_of(key))
        if user is None:
            raise exceptions.AuthenticationFailed("This token is not valid.")
        return user, None
