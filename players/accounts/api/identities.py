"""The endpoints for identities, which are accounts elsewhere that sign in here."""

from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players.accounts.api.proof import IdTokenInput, ProofInput, take_proof
from players.accounts.apple_grants import keep_authorization_code
from players.accounts.identities import link_identity, unlink_identity
from players.accounts.views import IdentityView, identity_view
from players.auth.callers import caller, caller_token
from players.auth.id_tokens import FalseTokenError, check_id_token
from players.directory.owned import find_owned, list_owned
from uno_api.api.errors import invalid
from uno_api.api.inputs import read_body
from uno_api.api.openapi import operation, page_of
from uno_api.api.pages import PageQuery


class IdentityInput(IdTokenInput, ProofInput):
    pass


class Identities(APIView):
    write_limit = "identity_changes_per_player"

    @operation("list_identities", {200: page_of(IdentityView)}, parameters=[PageQuery])
    def get(self, request: Request) -> Response:
        """The caller's identities, newest first."""
        return list_owned(request, caller(request).identities.all(), identity_view)

    @operation(
        "link_identity",
        {201: IdentityView},
        body=IdentityInput,
        errors=["forbidden", "identity_taken"],
    )
    def post(self, request: Request) -> Response:
        """Let an ID token's owner sign in to this account, which is then no guest's.

        It needs `current_password` or `current_identity`. A verified address is sent a link that
        undoes it.
        """
        body = read_body(request, IdentityInput)
        try:
            vouched = check_id_token(
                **{name: value for name, value in body.items() if name not in ProofInput().fields}
            )
        except FalseTokenError as error:
            # A 401 would tell the client that its own token is dead.
            raise invalid("id_token", error.detail, error.cause) from None
        # A repeat changes nothing, so a guest whose first answer was lost is asked for no proof.
        linked = caller(request).identities.filter(**vouched.identity).first()
        take_proof(request, body, needed=linked is None)
        token, now = caller_token(request), timezone.now()
        identity = linked or link_identity(token=token, vouched=vouched, now=now)
        keep_authorization_code(caller(request), vouched, now)
        return Response(identity_view(identity), status=201)


class OneIdentity(APIView):
    write_limit = "identity_changes_per_player"

    @operation("unlink_identity", {204: None}, body=ProofInput, errors=["forbidden", "not_found"])
    def delete(self, request: Request, identity_id: str) -> Response:
        """Unlink an identity, unless it is the only way in.

        It needs `current_password` or `current_identity`.
        """
        body = read_body(request, ProofInput)
        identity = find_owned(caller(request).identities.all(), identity_id, "identity")
        take_proof(request, body)
        unlink_identity(token=caller_token(request), identity=identity, now=timezone.now())
        return Response(status=204)
