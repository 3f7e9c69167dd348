"""A made-up language whose words are longer than English ones and have an accent on every vowel."""

import io
import re
import shutil
from math import ceil
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po

from translations.compiling import compile_catalogue
from translations.extracting import ROOT, extract

# It passes for Greek, so that the dates and lists that a browser words have no plain vowel either.
PSEUDO = "el"
_ACCENTS = str.maketrans("aeiouAEIOU", "áéíóúÁÉÍÓÚ")
# Gaps and the API's names are matched too, so that their letters are not taken for words.
_WORD = re.compile(r"\{\w+\}|`[^`]*`|([A-Za-z]+)")


def pseudo(text: str) -> str:
    """Each word says its second half twice, which makes a sentence about 40% longer."""

    def longer(found: re.Match[str]) -> str:
        word = found[1]
        return (word + word[ceil(len(word) / 2) :]).translate(_ACCENTS) if word else found[0]

    return _WORD.sub(longer, text)


def install(folder: Path) -> None:
    """Put a copy of `uno_api` that has this language into a folder, for a server's PYTHONPATH."""
    template = folder / "template.pot"
    extract(str(template))
    # Babel cannot read the header's blank plural rule.
    sentences = template.read_text().partition("\n\n")[2]
    catalogue = Catalog(PSEUDO, fuzzy=False)
    for message in list(read_po(io.StringIO(sentences)))[1:]:
        english = message.id
        message.string = pseudo(english) if isinstance(english, str) else [*map(pseudo, english)]
        catalogue[english] = message
    locale = shutil.copytree(ROOT / "uno_api", folder / "uno_api") / "locale" / PSEUDO
    shutil.rmtree(locale, ignore_errors=True)
    compile_catalogue(catalogue, locale / "LC_MESSAGES")
