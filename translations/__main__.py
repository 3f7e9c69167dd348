"""Brings the catalogues up to date with the source, or starts one for each locale that is named."""

import sys
from tempfile import NamedTemporaryFile

from translations.extracting import FOLDER, extract, run

with NamedTemporaryFile(suffix=".pot") as template:
    extract(template.name)
    for locale in sys.argv[1:]:
        if not (new := FOLDER / f"{locale.replace('-', '_')}.po").exists():
            start = ["msginit", "--no-translator", f"--locale={new.stem}.UTF-8"]
            run(*start, "--input", template.name, "--output", str(new))
    for catalogue in map(str, sorted(FOLDER.glob("*.po"))):
        run("msgmerge", "--quiet", "--previous", "--output", catalogue, catalogue, template.name)
        run("msgattrib", "--no-obsolete", "--no-wrap", "--output", catalogue, catalogue)
