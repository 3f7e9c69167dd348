"""Finds the marked sentences in the source, with GNU gettext."""

import subprocess
from pathlib import Path

FOLDER = Path(__file__).parent
ROOT = FOLDER.parent
_KEYWORDS = [
    *("say", "say_counted:1,2", "say_as:1c,2", "marked", "marked_counted:1,2", "marked_as:1c,2"),
    *("pgettext:1c,2", "t", "tn:1,2", "tc:1c,2"),
    # The rules declare these descriptions, and `/rules` translates them.
    *("Option", "Edition:2"),
]


def sources() -> list[str]:
    patterns = ("games/**/*.py", "players/**/*.py", "uno_api/**/*.py", "uno_api/web/js/**/*.js")
    return [str(path.relative_to(ROOT)) for each in patterns for path in sorted(ROOT.glob(each))]


def extract(template: str) -> None:
    """Write every sentence to this file, with the names of the files that say it."""
    options = ["--from-code=UTF-8", "--add-location=file", "--add-comments=Translators"]
    keywords = ["--keyword", *(f"--keyword={keyword}" for keyword in _KEYWORDS)]
    run("xgettext", *options, *keywords, "--package-name=uno-api", "-o", template, *sources())


def run(*command: str) -> None:
    subprocess.run(command, cwd=ROOT, check=True)
