"""The `uno-api` command, which runs management commands."""

import os
import sys
from importlib import import_module

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class

from uno_api import __version__

# These read no settings, so they create no data folder, ignore DATABASE_URL and speak English.
_STANDALONE = ("arena", "verify")


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        print(__version__)
        return
    if len(sys.argv) > 1 and sys.argv[1] in _STANDALONE:
        settings.configure(USE_I18N=False)
        load_command_class("games", sys.argv[1]).run_from_argv(sys.argv)
        return
    try:
        # Django would hide a wrong setting behind "Unknown command".
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "uno_api.settings"))
    except ImproperlyConfigured as error:
        sys.exit(f"uno-api: {error}")
    execute_from_command_line()
