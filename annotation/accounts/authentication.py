from django.contrib.auth.models import User
from rest_framework import authentication, exceptions

from annotation.database import select
from annotation.models.credentials import digest_of

_OWNER = """
    SELECT u.id, u.username, u.is_superuser FROM annotation_apitoken t JOIN auth_user u ON u.id = t.user_id
    WHERE t.digest = %(digest)s AND u.is_active
"""


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        owners = select(_OWNER, {"digest": digest_of(key)})
        if not owners:
            raise exceptions.AuthenticationFailed("This token is not valid.")
        # from_db loads any other field when it is first used.
        user_id, username, is_superuser = owners[0]
        return User.from_db(
            "default", ["id", "is_superuser", "username"], [user_id, bool(is_superuser), username]
        ), None
