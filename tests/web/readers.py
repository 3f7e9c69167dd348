"""Visitors who read another language. A test names things in English, and they look it up."""

import re
from pathlib import Path

from tests.web.pseudo_language import PSEUDO
from tests.web.visitors import PHONE, Visitor

PROOFREADING = Path(__file__).with_name("proofreading.js").read_text().replace("export ", "")
GAP = re.compile(r"\{(\w+)\}")
# These are the names and the ids that the tests' pages show, and the letters of the teams.
NOT_WORDS = re.compile(
    r"\b(Ann|Bob|Cat|[@#]\w+|uno-api|python-httpx|[0-9a-f]{4,6}|A)\b|The long winter evenings cup"
)


class Reader(Visitor):
    sizes = (PHONE,)

    def __init__(self, context, player, language):
        super().__init__(context, player)
        self.language = language
        words = context.request.get("/words.json", headers={"Accept-Language": language})
        assert words.headers["content-language"] == language
        self.sentences = [
            (key.rpartition("\x04")[2], form)
            for key, forms in words.json()["catalog"].items()
            for form in ([forms] if isinstance(forms, str) else forms)
        ]

    def named(self, english, whole=False):
        pattern = self._pattern(english)
        return re.compile(f"^{pattern}$" if whole else pattern)

    def _pattern(self, english):
        """Match each translation of the templates that say most of this text, with gaps filled."""
        fits = {}
        for template, translated in self.sentences:
            fixed = GAP.split(template)[::2]
            if not all(part in english for part in fixed) or not re.search(r"\w", "".join(fixed)):
                continue
            if gaps := re.fullmatch(_with_gaps(template, "(?P<{}>.+)".format), english):
                fits.setdefault(len("".join(fixed)), []).append((translated, gaps))
        if not fits:
            return re.escape(english)
        patterns = [
            _with_gaps(translated, lambda name, gaps=gaps: self._pattern(gaps[name]))
            for translated, gaps in fits[max(fits)]
        ]
        return f"(?:{'|'.join(patterns)})"

    def check_fit(self, name, in_view):
        """Faults are kept for the test's end, so that one run shows all of them."""
        try:
            super().check_fit(name, in_view)
        except AssertionError as fault:
            self.errors.append(str(fault))
        texts, faults = self.page.evaluate(f"() => {{{PROOFREADING}; return [texts(), misfits()]}}")
        if self.language == PSEUDO:
            plain = [text for text in texts if re.search("(?i)[aeiou]", NOT_WORDS.sub("", text))]
            faults += [f"Not marked: {text}" for text in plain]
        self.errors += [f"{name}: {fault}" for fault in dict.fromkeys(faults)]

    def check_screen(self):
        """What axe-core checks is the same in every language."""


def _with_gaps(template, fill):
    parts = enumerate(GAP.split(template))
    return "".join(fill(part) if place % 2 else re.escape(part) for place, part in parts)
