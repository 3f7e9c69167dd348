"""`uno-api verify`."""

import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.audit import UNFINISHED_FORMAT, AuditError, shown
from games.audit.reading import read_exports
from games.audit.verifying import verify
from games.rules.errors import RuleError, SetupError
from games.wording.refusals import refusal_in_words


def _in_words(error: AuditError) -> str:
    if not isinstance(refused := error.__cause__, RuleError):
        return str(error)
    field = f"{refused.field}: " if isinstance(refused, SetupError) else ""
    return f"{error}: {shown(field + refusal_in_words(refused))}"


class Command(BaseCommand):
    help = "Check an exported match: its seed, every shuffle, every move and the scores."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="one export, or a bulk one; - for standard input")

    def handle(self, *_: Any, file: str, **options: Any) -> None:
        try:
            content = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        number = checked = 0
        try:
            for export in read_exports(content):
                if not (isinstance(export, dict) and export.get("format") == UNFINISHED_FORMAT):
                    verify(export)
                    checked += 1
                    self.stdout.write(
                        f"Verified: {len(export['moves'])} moves, {len(export['rounds'])} rounds"
                        f" scored, seed_hash {export['seed_hash']}"
                    )
                number += 1
        except AuditError as error:
            where = f"Match {number + 1} in the file. " if number else ""
            raise CommandError(f"{where}{_in_words(error)}") from None
        if not checked:
            raise CommandError("No match in this file has finished, so none can be checked.")
        if checked < number:
            self.stdout.write(f"Not checked, as they have not finished: {number - checked}")
