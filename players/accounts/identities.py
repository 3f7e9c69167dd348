"""Signing in with an account elsewhere, and linking and unlinking one."""

from datetime import datetime

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet

from players.accounts import hooks
from players.accounts.apple_grants import keep_authorization_code
from players.accounts.changing import (
    refuse_if_an_apps,
    refuse_if_guest_has_signed_up,
    take_as_verified,
)
from players.accounts.holds import refuse_held_address, refuse_held_identity
from players.accounts.models import AccountChange, Identity
from players.accounts.undoing import offer_undo
from players.auth.id_tokens import Vouched
from players.auth.models import Token
from players.auth.tokens import issue_token, lock_owner, refuse_if_banned
from players.directory.communities import community_of, is_within, within
from players.directory.finding import lock_player
from players.directory.models import App, Player
from uno_api.api.errors import ApiError, refusal
from uno_api.language.sentences import say, say_counted

MOST_IDENTITIES = 10


@transaction.atomic
def sign_in_as(*, vouched: Vouched, now: datetime) -> tuple[Player, str]:
    """Sign in with an identity. The first time makes a new player, even if the address is known."""
    app = _app_of(vouched)
    stored = _stored(vouched, app)
    if not stored.exists():
        _sign_up(vouched, app, now)
    player = lock_player(stored.select_related("player").earliest("pk").player)
    # An undo that signs everyone out may have taken the identity away meanwhile.
    if not stored.filter(player=player).exists():
        raise refusal(
            "unauthenticated", "identity_unlinked", say("This identity has just been unlinked.")
        )
    refuse_if_banned(player)
    keep_authorization_code(player, vouched, now)
    return player, issue_token(player=player, now=now)


def _app_of(vouched: Vouched) -> App | None:
    if not vouched.provider.app:
        return None
    if app := App.objects.filter(name=vouched.provider.app).first():
        return app
    raise refusal(
        "forbidden",
        "no_such_app",
        say("This provider's `app` does not exist. `uno-api service_key create` makes it."),
    )


def _sign_up(vouched: Vouched, app: App | None, now: datetime) -> None:
    if not vouched.provider.sign_up:
        raise refusal(
            "forbidden",
            "sign_up_closed_to_provider",
            say("No account has this identity, and it cannot make one here."),
        )
    refuse_held_identity(vouched.provider.issuer, vouched.subject, asker=app, now=now)
    if vouched.email:
        refuse_held_address(vouched.email, asker=app, now=now)
    with transaction.atomic():
        player = Player(created_at=now, has_identity=True, email=vouched.email)
        if app:
            player.app, player.external_id = app, str(player.public_id)
            player.community_id = community_of(app)
        player.save()
        take_as_verified(player=player, now=now)
        hooks.changed(player, ["created"], "player", now)
        # Of first sign-ins that race, all but one drop the player that they made.
        transaction.set_rollback(_add(player, vouched, now) is None)


@transaction.atomic
def link_identity(*, token: Token, vouched: Vouched, now: datetime) -> Identity:
    player = lock_owner(token)
    refuse_if_an_apps(player)
    if known := player.identities.filter(**vouched.identity).first():
        return known
    if not is_within(player, _app_of(vouched)):
        raise refusal(
            "forbidden",
            "provider_of_another_community",
            say("This provider's users are in an app's own community."),
        )
    refuse_if_guest_has_signed_up(token, player)
    refuse_held_identity(vouched.provider.issuer, vouched.subject, asker=player, now=now)
    if player.identities.count() >= MOST_IDENTITIES:
        detail = say_counted(
            "An account may have {count} identity.",
            "An account may have {count} identities.",
            MOST_IDENTITIES,
        )
        raise refusal("forbidden", "too_many_identities", detail)
    offer_undo(player=player, what=["identity"], now=now)
    identity = _add(player, vouched, now)
    if identity is None:
        raise ApiError(
            "identity_taken",
            say(
                "Another account has this identity. Sign in with it; POST /me/merge then brings a"
                " guest's matches along."
            ),
        )
    _note_identities(player)
    return identity


@transaction.atomic
def unlink_identity(*, token: Token, identity: Identity, now: datetime) -> None:
    player = lock_owner(token)
    if not (player.password or player.identities.exclude(pk=identity.pk).exists()):
        raise refusal(
            "forbidden",
            "only_way_in",
            say("This is your only way to sign in. Set a password first."),
        )
    offer_undo(player=player, what=["identity"], now=now)
    identity.delete()
    _note_identities(player)


def restore_identities(*, player: Player, change: AccountChange) -> None:
    """Put back the identities from before a change, except any that another account has now."""
    former = {(one["issuer"], one["subject"]) for one in change.identities or ()}
    for identity in player.identities.all():
        if (identity.issuer, identity.subject) not in former:
            identity.delete()
    Identity.objects.bulk_create(
        (
            Identity(
                player=player, community_id=player.community_id, created_at=change.created_at, **one
            )
            for one in change.identities or ()
        ),
        ignore_conflicts=True,
    )
    _note_identities(player)


def unlink_later_identities(*, player: Player) -> None:
    """Unlink every identity but the one that made the account, which no thief can have added."""
    player.identities.exclude(created_at=player.created_at).delete()
    _note_identities(player)


def _stored(vouched: Vouched, app: App | None) -> QuerySet[Identity]:
    """Find the identity in the app's community, or from before its provider had that app."""
    own = within(app) | Q(provider=vouched.provider.name)
    return Identity.objects.filter(own, **vouched.identity)


def _add(player: Player, vouched: Vouched, now: datetime) -> Identity | None:
    """Link the identity to the player. Return None if another player has it."""
    provider = vouched.provider
    try:
        with transaction.atomic():
            return player.identities.create(
                community_id=player.community_id,
                provider=provider.name,
                issuer=provider.issuer,
                subject=vouched.subject,
                created_at=now,
            )
    except IntegrityError:
        return None


def _note_identities(player: Player) -> None:
    player.has_identity = player.identities.exists()
    player.save(update_fields=["has_identity"])
