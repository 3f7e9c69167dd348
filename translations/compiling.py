"""Compiles each catalogue for Django. Every install and every wheel runs this, as a build hook."""

import shutil
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def compile_catalogue(catalogue: Catalog, folder: Path) -> None:
    """Write all sentences for the server, and again only those that the web client downloads."""
    folder.mkdir(parents=True)
    with (folder / "django.mo").open("wb") as file:
        write_mo(file, catalogue)
    for message in list(catalogue)[1:]:
        if not any(name.endswith(".js") for name, _ in message.locations):
            catalogue.delete(message.id, message.context)
    with (folder / "djangojs.mo").open("wb") as file:
        write_mo(file, catalogue)


# The number of the base's type arguments differs between releases of hatchling.
class CompileCatalogues(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compiled = Path(self.root, "uno_api", "locale")
        shutil.rmtree(compiled, ignore_errors=True)
        for source in Path(self.root, "translations").glob("*.po"):
            with source.open("rb") as file:
                catalogue = read_po(file, abort_invalid=True)
            compile_catalogue(catalogue, compiled / source.stem / "LC_MESSAGES")
