"""Every catalogue translates every sentence of the source, with the same arguments."""

import re

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po

from translations.extracting import FOLDER, extract

CATALOGUES = sorted(FOLDER.glob("*.po"))
each_catalogue = pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)


def read(path):
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def gaps(text):
    return set(re.findall(r"\{[^{}]*\}|[{}]", text))


def faults(catalogue):
    for message in list(catalogue)[1:]:
        english, translated = forms(message.id)[-1], forms(message.string)
        # A form that is only for one number may spell that number out.
        optional = {"{count}"} if message.pluralizable else set()
        if message.fuzzy or not all(translated):
            yield english, "is not translated"
        elif gaps(translated[-1]) != gaps(english) or any(
            gaps(form) - optional != gaps(english) - optional for form in translated
        ):
            yield english, "has other arguments"


def sentences(catalogue):
    """List each sentence, and whether the web client downloads it."""
    return {
        (one.context, *forms(one.id), any(name.endswith(".js") for name, _ in one.locations))
        for one in list(catalogue)[1:]
    }


def test_the_documented_languages_are_shipped():
    assert {path.stem for path in CATALOGUES} >= {"de", "es", "fr", "ja", "pt_BR"}


@each_catalogue
def test_every_sentence_is_translated_with_its_own_arguments(path):
    assert list(faults(read(path))) == []


def test_a_missing_translation_and_a_wrong_argument_are_found():
    catalogue = Catalog("de")
    catalogue.add("Empty", "")
    catalogue.add("Guessed", "Geraten", flags=["fuzzy"])
    catalogue.add("{name} won.", "{Name} hat gewonnen.")
    catalogue.add("{name} lost.", "{name} hat verloren.}")
    catalogue.add(("{count} point", "{count} points"), ("{count} Punkt", "Punkte"))
    catalogue.add(("{count} card", "{count} cards"), ("Eine Karte", "{count} Karten"))

    found = [english for english, _ in faults(catalogue)]

    assert found == ["Empty", "Guessed", "{name} won.", "{name} lost.", "{count} points"]


@pytest.mark.outside
def test_each_catalogue_has_just_the_sentences_of_the_source(tmp_path):
    extract(str(template := tmp_path / "source.pot"))
    template.write_text(template.read_text().replace("INTEGER; plural=EXPRESSION", "2; plural=0"))
    wanted = sentences(read(template))

    for path in CATALOGUES:
        assert sentences(read(path)) ^ wanted == set(), "Run `make translations`."
