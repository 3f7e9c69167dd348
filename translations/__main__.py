"""Brings the catalogues up to date with the source, or starts one for each locale that is named."""

import re
import sys
from tempfile import NamedTemporaryFile

from babel.messages.plurals import get_plural

from translations.extracting import FOLDER, extract, run

HEADER = r"""msgid ""
msgstr ""
"Language: {locale}\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: {plural_forms}\n"
"""

for locale in (name.replace("-", "_") for name in sys.argv[1:]):
    if not (new := FOLDER / f"{locale}.po").exists():
        new.write_text(HEADER.format(locale=locale, plural_forms=get_plural(locale).plural_forms))

with NamedTemporaryFile(suffix=".pot") as template:
    extract(template.name)
    for path in sorted(FOLDER.glob("*.po")):
        catalogue = str(path)
        run("msgmerge", "--quiet", "--previous", "--output", catalogue, catalogue, template.name)
        run("msgattrib", "--no-obsolete", "--no-wrap", "--output", catalogue, catalogue)
        # The date would change every catalogue at each run.
        path.write_bytes(re.sub(rb'"POT-Creation-Date: .*\n', b"", path.read_bytes(), count=1))
