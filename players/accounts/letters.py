"""What the mails about an account say."""

from datetime import datetime

from players.accounts.measures import measure_view
from players.accounts.models import AccountChange, Changed, Measure
from players.accounts.undoing import undo_link
from players.auth.links import link
from players.directory.local_time import local_time
from players.directory.models import Player
from players.notifications.smtp import Letter
from uno_api.language.choosing import in_language_of
from uno_api.language.sentences import marked, say

_CHANGES: dict[Changed, str] = {
    # Translators: "It" is the account.
    "password": marked("It has a new password."),
    # Translators: "It" is the account.
    "email": marked("It no longer has this address."),
    # Translators: "It" is the account.
    "identity": marked("It has other ways to sign in."),
    # Translators: "It" is the account.
    "username": marked("It has a new username."),
}


def to_verify(player: Player, now: datetime) -> Letter:
    """This mail may go to a stranger, so it holds nothing that a user wrote."""
    why = say(
        "Someone gave this address for their UNO account. If that was you, confirm it within three"
        " days, to get reminders and to be able to reset your password:"
    )
    otherwise = say("If it was not you, ignore this mail.")
    return Letter(
        say("Confirm your address for UNO"), [why, link("verify", player, now), otherwise]
    )


def to_reset(player: Player, now: datetime) -> Letter:
    why = say(
        "Someone asked to reset the password of your UNO account, {username}. This link works"
        " once, within an hour:",
        username=player.username,
    )
    otherwise = say("If it was not you, ignore this mail. Your password stays as it is.")
    return Letter(say("Reset your UNO password"), [why, link("reset", player, now), otherwise])


def about_change(change: AccountChange) -> Letter:
    """Say it in English too, since whoever made the change may have chosen the language."""
    own = _about_change(change)
    with in_language_of("en"):
        english = _about_change(change)
    if own == english:
        return own
    return Letter(f"{own.subject} / {english.subject}", [*own.paragraphs, *english.paragraphs])


def _about_change(change: AccountChange) -> Letter:
    time, username = local_time(change.created_at, ""), change.username
    if username:
        when = say(
            # Translators: {time} is a date with a time of day. A list of the changes follows.
            "Your UNO account, {username}, was changed on {time}:",
            username=username,
            time=time,
        )
    else:
        # Translators: {time} is a date with a time of day. A list of the changes follows.
        when = say("Your UNO guest account was changed on {time}:", time=time)
    what = "\n".join(f"- {say(_CHANGES[name])}" for name in change.what)
    how = say(
        "If it was not you, this link works for seven days. It undoes every change that this"
        " address was told of in that time, signs everyone out, and asks you for a new password if"
        " you need one:"
    )
    otherwise = say("If it was you, there is nothing to do.")
    return Letter(
        say("Your UNO account was changed"), [when, what, how, undo_link(change), otherwise]
    )


def about_measure(measure: Measure) -> Letter:
    if username := measure.player.username:
        whose = say("About your UNO account, {username}:", username=username)
    else:
        whose = say("About your UNO guest account:")
    paragraphs = [whose, measure_view(measure)["text"], measure.message]
    return Letter(say("From the moderators of UNO"), paragraphs)
