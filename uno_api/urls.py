"""Lists the routes, except the admin's. Middleware removes a trailing slash beforehand."""

from django.urls import include, path
from drf_spectacular.views import SpectacularSwaggerView

from uno_api.api import problems
from uno_api.api.published_schema import SchemaEndpoint
from uno_api.language.catalogue import words
from uno_api.monitoring import health
from uno_api.monitoring.metrics import Metrics

urlpatterns = [
    path("api/v1/", include("games.urls")),
    path("words.json", words),
    path("healthz", health.Alive.as_view()),
    path("readyz", health.Ready.as_view()),
    path("metrics", Metrics.as_view()),
    path("api/docs", SpectacularSwaggerView.as_view(url_name="schema")),
    path("api/v1/openapi.json", SchemaEndpoint.as_view(), name="schema"),
    path("api/v1/", include("players.urls")),
]

handler400 = problems.bad_request
handler404 = problems.not_found
handler500 = problems.server_error
