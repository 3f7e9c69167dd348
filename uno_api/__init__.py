"""The site: settings, routes, entry points, and what all endpoints share."""

from importlib.metadata import version

__version__ = version("uno-api")
