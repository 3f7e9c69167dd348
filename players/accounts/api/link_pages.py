"""The pages that links in mails lead to. Only a POST acts, since mail scanners follow links."""

from urllib.parse import parse_qsl

from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.views import APIView

from players.accounts.api.accounts import password_field
from players.accounts.mailed_links import reset_password, undo_change, unsubscribe, verify_address
from players.accounts.undoing import change_to_undo
from players.auth.callers import follow_locale
from players.auth.links import Purpose, owner
from players.directory.models import Player
from uno_api.api.errors import ApiError, invalid
from uno_api.api.limits import client_address
from uno_api.language.choosing import active_tag
from uno_api.language.sentences import marked, say, say_as

_POLICY = (
    "default-src 'none'; style-src 'self'; img-src 'self'; font-src 'self'; form-action 'self';"
    " base-uri 'none'; frame-ancestors 'none'"
)

# Each link into the web client has a text and an address.
_SIGN_IN = (marked("Sign in"), "/#/sign-in")
_NEW_RESET = (marked("Ask for a link to reset your password"), "/#/reset")


@extend_schema(exclude=True)
class LinkPage(APIView):
    authentication_classes = permission_classes = ()
    purpose: Purpose
    title: str
    done: str
    asks_for_password = False
    hint = marked("At least 8 characters.")
    # The page links to `onward` once it is done, and to `instead` if its token no longer works.
    onward = (marked("Go to your matches"), "/#/")
    instead = (marked("Go to your account"), "/#/account")

    def act(self, token: str, form: dict[str, str]) -> None:
        raise NotImplementedError

    def owner(self, token: str) -> Player:
        return owner(self.purpose, token, timezone.now())

    def get(self, request: Request) -> HttpResponse:
        return self._answer(request, None)

    def post(self, request: Request) -> HttpResponse:
        return self._answer(request, dict(parse_qsl(request.body.decode(errors="replace"))))

    def _answer(self, request: Request, form: dict[str, str] | None) -> HttpResponse:
        token, player = request.query_params.get("token", ""), None
        try:
            player = self.owner(token)
            follow_locale(request, player)
            if form is None:
                return self._page(player)
            self.act(token, form)
        except ApiError as error:
            return self._page(
                player, problem=error.errors[0]["detail"] if error.errors else error.detail
            )
        return self._page(None, done=say(self.done))

    def _page(self, player: Player | None, *, problem: str = "", done: str = "") -> HttpResponse:
        """Show the form for a player's link, or else a way into the web client."""
        link_text, link = self.onward if done else self.instead
        context = {
            "language": active_tag(),
            "menu": say_as("navigation", "Site"),
            "play": say_as("navigation", "Play"),
            "account": say_as("navigation", "Account"),
            "title": say(self.title),
            "problem": problem,
            "done": done,
            "player": player,
            "whose": player and _whose(player),
            "asks_for_password": self.asks_for_password,
            "label": say("New password"),
            "hint": say(self.hint),
            "link": link,
            "link_text": say(link_text),
        }
        return HttpResponse(
            render_to_string("players/link.html", context),
            status=400 if problem else 200,
            headers={"Content-Security-Policy": _POLICY, "Referrer-Policy": "no-referrer"},
        )


def _whose(player: Player) -> str:
    if not player.username:
        return say("For {address}, on a UNO guest account.", address=player.email)
    # Translators: {address} is an e-mail address. The page is what a link in a mail opens.
    sentence = gettext(marked("For {address}, on the UNO account {username}."))
    username = format_html("<b><bdi>{}</bdi></b>", player.username)
    return format_html(sentence, address=player.email, username=username)


def _password(form: dict[str, str]) -> str:
    try:
        return str(password_field().run_validation(form.get("password", "")))
    except ValidationError:
        detail = say("Choose a password of 8 to 1,024 characters.")
        raise invalid("password", detail, "password_length") from None


class Verify(LinkPage):
    purpose = "verify"
    title = marked("Confirm your address")
    done = marked("Your address is confirmed.")

    def act(self, token: str, form: dict[str, str]) -> None:
        verify_address(token=token, now=timezone.now())


class Reset(LinkPage):
    purpose = "reset"
    title = marked("Set a new password")
    asks_for_password = True
    onward, instead = _SIGN_IN, _NEW_RESET
    done = marked(
        "Your password is changed, and you are signed out everywhere. Webhooks, devices and the"
        " sign-ins that were linked to the account are removed. Sign in with the new password."
    )

    def act(self, token: str, form: dict[str, str]) -> None:
        address = client_address(self.request)
        reset_password(token=token, password=_password(form), address=address, now=timezone.now())


class Undo(LinkPage):
    title = marked("Undo the change")
    hint = marked("At least 8 characters. Whoever made the change may know your old password.")
    onward, instead = _SIGN_IN, _NEW_RESET
    done = marked(
        "The change is undone, everyone is signed out, and all webhooks and devices are removed."
        " You can now sign in again."
    )

    def owner(self, token: str) -> Player:
        change = change_to_undo(token, timezone.now())
        # The page shows the account as the reader knows it, since a thief may have renamed it.
        # Whoever made the change may know the old password, and a guest has no other way back in.
        self.asks_for_password = bool(change.password or not change.identities)
        return Player(email=change.email, username=change.username)

    def act(self, token: str, form: dict[str, str]) -> None:
        password = _password(form) if self.asks_for_password else None
        address = client_address(self.request)
        undo_change(token=token, password=password, address=address, now=timezone.now())


class Unsubscribe(LinkPage):
    """A mail program's one-click POST (RFC 8058) comes here too."""

    purpose = "unsubscribe"
    # Translators: This is a heading and a button, which stops mail about matches.
    title = marked("Unsubscribe")
    done = marked("You will get no more mail about your matches, and that includes reminders.")

    def act(self, token: str, form: dict[str, str]) -> None:
        unsubscribe(token=token, now=timezone.now())
