"""Chooses the language of an answer, a mail or a push."""

from contextlib import AbstractContextManager, suppress
from functools import lru_cache

from django.conf import settings
from django.utils import translation
from django.utils.http import parse_header_parameters

_LONGEST_HEADER = 500


@lru_cache(maxsize=256)
def _best_of(accepted: str) -> str | None:
    ranked = []
    for entry in accepted.replace("_", "-").split(","):
        with suppress(ValueError, LookupError):
            tag, parameters = parse_header_parameters(entry)
            if (weight := float(parameters.get("q", 1))) > 0:
                ranked.append((weight, translation.get_supported_language_variant(tag)))
    return max(ranked, key=lambda pair: pair[0])[1] if ranked else None


def language_for(accepted: str, locale: str = "") -> str:
    """Return the first language that is here: by `Accept-Language`, by a locale, or English."""
    return _best_of(accepted[:_LONGEST_HEADER]) or _best_of(locale) or settings.LANGUAGE_CODE


def in_language_of(locale: str) -> AbstractContextManager[None]:
    """Say sentences in the language of this locale, or in English, within the block."""
    return translation.override(language_for("", locale))


def as_tag(language: str) -> str:
    """Write one of Django's codes in BCP 47's usual letter case, such as `pt-BR`."""
    return translation.to_locale(language).replace("_", "-")


def active_tag() -> str:
    return as_tag(translation.get_language())
