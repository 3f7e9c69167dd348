"""Serves the web client's part of the catalogue, in the language that the request asks for."""

from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page
from django.views.i18n import JSONCatalog

words = cache_control(no_cache=True)(
    gzip_page(conditional_page(JSONCatalog.as_view(packages=["uno_api"])))
)
