"""Whole sentences with named arguments, translated into the language that is active.

`make translations` finds a sentence only if it is written out in a call to one of these functions.
A table of sentences holds them with `marked`, and whoever reads the table passes them to `say`.
"""

import unicodedata
from collections.abc import Iterable
from typing import Any, Self

from django.utils.translation import gettext, ngettext, pgettext


class Said(str):
    """This is a translated sentence that remembers its English template and its arguments."""

    template: tuple[str, ...]
    args: dict[str, Any]
    context: str

    @classmethod
    def of(
        cls, translated: str, template: tuple[str, ...], args: dict[str, Any], context: str = ""
    ) -> Self:
        said = cls(translated.format_map({name: _shown(value) for name, value in args.items()}))
        said.template, said.args, said.context = template, args, context
        return said

    def as_stored(self) -> dict[str, Any]:
        """Return JSON from which `say_again` words the sentence in any language."""
        args = {name: _stored(value) for name, value in self.args.items()}
        return {"context": self.context, "template": self.template, "args": args}


def say(template: str, /, **args: object) -> Said:
    """Translate a sentence and fill it in. A list among the arguments is joined with commas."""
    return Said.of(gettext(template), (template,), args)


def say_counted(singular: str, plural: str, count: int, /, **args: object) -> Said:
    """Say the form that suits the number, which it may use as `{count}`."""
    return Said.of(ngettext(singular, plural, count), (singular, plural), {"count": count, **args})


def say_as(context: str, template: str, /, **args: object) -> Said:
    """Say a short text whose English has several meanings. The context tells translators which."""
    return Said.of(pgettext(context, template), (template,), args, context)


def say_from(template: str | tuple[str, ...] | list[str], args: dict[str, Any]) -> Said:
    """Say a template from a table. One with two forms goes by `args["count"]`."""
    forms = (template,) if isinstance(template, str) else template
    if len(forms) == 1:
        return say(forms[0], **args)
    return say_counted(forms[0], forms[1], args["count"], **args)


def say_again(stored: Any) -> Any:
    """Word what `Said.as_stored` returned, with the phrases among its arguments."""
    if not isinstance(stored, dict):
        return list(map(say_again, stored)) if isinstance(stored, list) else stored
    args = {name: say_again(value) for name, value in stored["args"].items()}
    if stored["context"]:
        return say_as(stored["context"], *stored["template"], **args)
    return say_from(stored["template"], args)


def _stored(value: object) -> object:
    if isinstance(value, list | tuple):
        return list(map(_stored, value))
    return value.as_stored() if isinstance(value, Said) else value


def marked(template: str, /) -> str:
    return template


def marked_counted(singular: str, plural: str, /) -> tuple[str, str]:
    return singular, plural


def marked_as(context: str, template: str, /) -> tuple[str, str]:
    return context, template


def with_and(items: Iterable[object]) -> str:
    *most, last = items
    return say("{items} and {last}", items=most, last=last) if most else str(last)


def paragraph(sentences: Iterable[str]) -> str:
    # Translators: These are two sentences in a row. Leave out the space if your language has none.
    pair = pgettext("two sentences", "{first} {second}")
    return pair.format(first="", second="").join(sentences)


def _shown(value: object) -> str:
    """Isolate a right-to-left text, so that it does not reorder the sentence around it."""
    if isinstance(value, list | tuple):
        # Translators: This stands between the items of a list.
        return pgettext("between items", ", ").join(map(_shown, value))
    text = str(value)
    # A phrase has had its own arguments isolated, and reads in the sentence's direction.
    if isinstance(value, Said):
        return text
    if any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in text):
        return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return text
