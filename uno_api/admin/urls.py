"""The admin's routes. Unlike the API's, they end in a slash, and their errors are pages."""

from django.urls import path
from django.views.generic import RedirectView

from uno_api.admin.site import site

urlpatterns = [
    path("admin", RedirectView.as_view(url="/admin/")),
    path("admin/", site.urls),
]
