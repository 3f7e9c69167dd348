"""Choosing a language, and saying sentences in it."""

import ast
import json

import pytest
from django.utils import translation

from translations.extracting import ROOT, sources
from uno_api.language.choosing import language_for
from uno_api.language.sentences import say, say_again, say_as, say_counted

HEBREW = "\u05d3\u05df"


@pytest.mark.parametrize(
    ("accepted", "locale", "language"),
    [
        ("", "", "en"),
        ("de-AT", "", "de"),
        (" DE_at ", "fr", "de"),
        ("ko, ja;q=0.4, fr;q=0.8", "", "fr"),
        ("de;q=0, es", "", "es"),
        ("pt", "", "pt-br"),
        ("en-GB,de;q=0.9", "de", "en"),
        ("ko", "ja-JP", "ja"),
        ("*", "fr", "fr"),
        ("de;q=much, ;;, ../de", "ko", "en"),
    ],
)
def test_the_header_comes_first_then_the_locale_and_then_english(accepted, locale, language):
    assert language_for(accepted, locale) == language


def test_a_name_stays_text_and_one_that_runs_right_to_left_is_isolated():
    assert say("{a} and {b}", a="{b} %s", b=HEBREW) == f"{{b}} %s and \u2068{HEBREW}\u2069"


def test_a_stored_sentence_is_said_again_in_another_language_with_its_phrases():
    def sentence():
        cards = [say_as("card", "Skip"), say_counted("{count} card", "{count} cards", 2)]
        return say("{name} played {cards}.", name="Ann", cards=cards)

    with translation.override("fr"):
        stored = json.loads(json.dumps(sentence().as_stored()))

    assert say_again(stored) == "Ann played Skip, 2 cards."
    with translation.override("de"):
        assert say_again(stored) == sentence() != "Ann played Skip, 2 cards."


def said_on_import(node):
    if isinstance(node, ast.Call) and getattr(node.func, "id", "").startswith("say"):
        yield node.lineno
    is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
    for child in [node.args] if is_function else ast.iter_child_nodes(node):
        yield from said_on_import(child)


def test_no_module_says_a_sentence_on_import_which_would_keep_it_english():
    example = "A = say('a')\ndef f(b=say('b')):\n    return say('c')"
    assert list(said_on_import(ast.parse(example))) == [1, 2]

    for name in (name for name in sources() if name.endswith(".py")):
        assert list(said_on_import(ast.parse((ROOT / name).read_text()))) == [], name
