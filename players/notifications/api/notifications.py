"""The endpoints for a player's notifications, and for choosing their channels."""

import uuid
from typing import Any, TypedDict

from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players.auth.callers import caller
from players.directory.owned import NEWEST_FIRST
from players.idempotency.requests import once
from players.notifications.models import KINDS
from players.notifications.views import (
    NotificationSettings,
    NotificationView,
    notification_views,
    settings_view,
)
from players.notifications.writing import choose_kinds, mark_read
from uno_api.api.inputs import Input, Name, Text, read_body, read_query, wrong
from uno_api.api.openapi import IDEMPOTENCY_KEY, operation, page_of
from uno_api.api.pages import MAX_LIMIT, PageQuery, page_response, slice_page
from uno_api.language.sentences import say


class NotificationsQuery(PageQuery):
    unread = serializers.BooleanField(
        default=None, allow_null=True, help_text="Only the unread, or with false only the read."
    )
    kind = Name(KINDS, default=None, help_text="Only those of this kind.")


class NotificationId(Text):
    def run_validation(self, data: Any = serializers.empty) -> Any:
        try:
            return uuid.UUID(super().run_validation(data))
        except ValueError:
            raise wrong("not_an_id", say("Must be a notification's id.")) from None


class MarkReadInput(Input):
    ids = serializers.ListField(
        child=NotificationId(), required=False, max_length=MAX_LIMIT, help_text="If left out, all."
    )


class NotificationSettingsInput(Input):
    email = serializers.ListField(child=Name(KINDS), required=False)
    push = serializers.ListField(child=Name(KINDS), required=False)
    webhook = serializers.ListField(child=Name(KINDS), required=False)


class Unread(TypedDict):
    unread: int


class Notifications(APIView):
    @operation(
        "list_notifications", {200: page_of(NotificationView)}, parameters=[NotificationsQuery]
    )
    def get(self, request: Request) -> Response:
        """The caller's notifications, newest first."""
        query = read_query(request, NotificationsQuery)
        rows = caller(request).notifications.all()
        if query["unread"] is not None:
            rows = rows.filter(read_at__isnull=query["unread"])
        if query["kind"]:
            rows = rows.filter(kind=query["kind"])
        page, cursor = slice_page(rows, NEWEST_FIRST, query)
        return page_response(request, notification_views(page), cursor=cursor)


class MarkRead(APIView):
    @operation(
        "mark_notifications_read", {200: Unread}, body=MarkReadInput, parameters=[IDEMPOTENCY_KEY]
    )
    def post(self, request: Request) -> Response:
        """Mark notifications read, and count those that are still unread."""
        ids = read_body(request, MarkReadInput).get("ids")

        def act() -> Response:
            unread = mark_read(player=caller(request), ids=ids, now=timezone.now())
            return Response(Unread(unread=unread))

        return once(request, act)


class Settings(APIView):
    @operation("get_notification_settings", {200: NotificationSettings})
    def get(self, request: Request) -> Response:
        """Which kinds of notification go by which channel."""
        return Response(settings_view(caller(request)))

    @operation(
        "change_notification_settings", {200: NotificationSettings}, body=NotificationSettingsInput
    )
    def patch(self, request: Request) -> Response:
        """Replace the list of each channel that is named. An empty list turns it off."""
        changes = read_body(request, NotificationSettingsInput)
        return Response(settings_view(choose_kinds(player=caller(request), changes=changes)))
