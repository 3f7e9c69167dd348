"""What happens once Django has loaded the apps."""

import logging

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "uno_api"

    def ready(self) -> None:
        logging.captureWarnings(True)
