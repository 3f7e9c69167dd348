"""Who is at the other end of a socket."""

from dataclasses import dataclass

from django.utils import timezone, translation

from players.auth.callers import token_in
from players.auth.tokens import use_token
from players.models import Token
from uno_api.api.errors import ApiError
from uno_api.language.choosing import language_for
from uno_api.language.sentences import say


@dataclass(slots=True)
class Caller:
    address: str
    # This is the `locale` of `hello`, followed by the handshake's `Accept-Language`.
    accepted: str
    # This is the token of `hello`, or None for a spectator.
    secret: str | None = None
    # This is the player's own locale.
    locale: str = ""

    def speak(self) -> None:
        """Say sentences in the caller's language, on this thread and for this task alone."""
        translation.activate(language_for(self.accepted, self.locale))

    def token(self) -> Token | None:
        """Check the token anew, as each HTTP request does."""
        if self.secret is None:
            return None
        token = token_in(f"Bearer {self.secret}")
        self.locale = token.player.locale
        self.speak()
        use_token(token, timezone.now())
        return token

    def signed_in(self) -> Token:
        if token := self.token():
            return token
        raise ApiError("unauthenticated", say("This needs a socket whose `hello` had a `token`."))
