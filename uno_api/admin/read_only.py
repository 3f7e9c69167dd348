"""The base class of the admin's pages, on which nothing is edited and an action asks first."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, QuerySet
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from uno_api.admin.site import site
from uno_api.api.errors import ApiError

MOST_AT_ONCE = 100
_FILTERS = (
    *("status", "rated__exact", "queue", "reason"),
    *("banned_at__isempty", "community__id__exact", "community__isnull"),
)


class ReadOnly(admin.ModelAdmin):  # type: ignore[type-arg]
    """A page that shows rows, and changes them only through its actions."""

    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = MOST_AT_ONCE

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_act_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allow only known filters, since `?seed__startswith=` would reveal a seed bit by bit."""
        return lookup in _FILTERS

    def log_change(self, request: HttpRequest, obj: Model, message: Any) -> LogEntry:
        """Note the row by its number, since its name would outlast deleting or clearing it."""
        assert request.user.pk is not None
        kind = ContentType.objects.get_for_model(obj)
        return LogEntry.objects.create(
            user_id=request.user.pk,
            content_type=kind,
            object_id=str(obj.pk),
            object_repr=f"{kind.model} {obj.pk}",
            action_flag=CHANGE,
            change_message=message,
        )

    def act(
        self,
        request: HttpRequest,
        rows: QuerySet[Any],
        change: Callable[[Any], object],
        *,
        done: str,
        consequence: str,
        form: Form | None = None,
        title: str = "",
    ) -> HttpResponse | None:
        """Ask for confirmation, then apply `change` to each row and log who did it."""
        chosen = list(rows[: MOST_AT_ONCE + 1])
        if len(chosen) > MOST_AT_ONCE:
            self.message_user(request, f"Choose at most {MOST_AT_ONCE} at once.", messages.ERROR)
            return None
        if "confirmed" not in request.POST or (form and not form.is_valid()):
            action = request.POST["action"]
            context = {"rows": chosen, "action": action, "consequence": consequence, "form": form}
            context |= {**site.each_context(request), "title": title or action.capitalize()}
            return TemplateResponse(request, "admin/confirm_action.html", context)
        for row in chosen:
            try:
                change(row)
            except ApiError as error:
                self.message_user(request, f"{row}: {error.detail}", messages.ERROR)
            else:
                self.log_change(request, row, done)
                self.message_user(request, f"{row}: {done}")
        return None
