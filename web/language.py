"""English and French, with money in each one's form."""

import io
import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache
from importlib import resources
from string import Formatter

from babel.messages.pofile import read_po
from babel.numbers import format_currency, format_decimal
from flask import request
from msgspec.structs import replace

from kiosk.formats.config import LANGUAGES
from kiosk.phrase import Phrase, say

COOKIE = "language"
_SHORTEST = 15  # characters of a sentence that can be told by its words


@cache
def catalogue(code: str) -> dict[str, str]:
    """Read from the .po files themselves, so that there is no compiled copy to build or to go stale."""
    files = () if code == "en" else (resources.files("web") / "locale" / code).iterdir()
    messages = (message for file in files for message in read_po(io.BytesIO(file.read_bytes())))
    return {str(message.id): str(message.string) for message in messages if message.id and message.string}


@lru_cache(maxsize=1024)
def _recognised(english: str, code: str) -> str:
    if english in catalogue(code):
        return catalogue(code)[english]
    for template, translation in catalogue(code).items():
        parts = list(Formatter().parse(template))
        if len(parts) > 1 or (parts and parts[0][1]):
            # What fills a stored sentence is a figure, a card or a bettor: one word, with a digit or a capital.
            blanks = (re.escape(text) + (r"([-\w.:]*[0-9A-Z][\w.:]*)" if name else "") for text, name, *_ in parts)
            if len(template) > _SHORTEST and (found := re.fullmatch("".join(blanks), english)):
                names = [name for _, name, *_ in parts if name]
                return translation.format(**dict(zip(names, found.groups(), strict=True)))
    return english


@dataclass(frozen=True)
class Language:
    """Templates know this as `_`."""

    code: str
    currency: str = "EUR"

    def __call__(self, text: str | Phrase, /, **values: object) -> str:
        if isinstance(text, str) and not values:
            return catalogue(self.code).get(text, text)
        phrase = say(text, **values) if isinstance(text, str) else text
        if self.code == "fr" and "percent" in phrase.words:
            phrase = replace(phrase, words=phrase.words | {"percent": phrase.words["percent"].replace(".", ",")})
        if why := phrase.words.get("why"):
            phrase = replace(phrase, words=phrase.words | {"why": self.recorded(why)})
        return phrase.fill(catalogue(self.code).get(phrase.text, phrase.text), self.money)

    def recorded(self, english: str) -> str:
        """A sentence that was kept as plain English, by a driver or an earlier release. One not known stays so."""
        return _recognised(english, self.code)

    def using(self, currency: str) -> "Language":
        return Language(self.code, currency or self.currency)

    def money(self, amount: Decimal) -> str:
        return _money(amount, self.currency, self.code)

    def number(self, amount: Decimal) -> str:
        return _money(amount, None, self.code)

    def decimal(self, value: float | Decimal, places: int) -> str:
        return format_decimal(round(float(value), places) + 0, f"0.{'0' * places}", self.code).replace("-", "−")

    def signed(self, amount: Decimal) -> str:
        return ("+" if amount > 0 else "−" if amount < 0 else "") + self.number(abs(amount))

    def join(self, parts: list[Phrase]) -> str:
        return ", ".join(map(self, parts))


@lru_cache(maxsize=4096)
def _money(amount: Decimal, currency: str | None, code: str) -> str:
    digits = "#,##0.00" if amount % 1 else "#,##0"
    if currency is None:
        return format_decimal(amount, digits, code)
    pattern = f"{digits}\u00a0¤" if code == "fr" else f"¤{digits}"
    sign = "−\u2060" if amount < 0 else ""  # joined, so that no line breaks after it and leaves it to be missed
    return sign + format_currency(abs(amount), currency, pattern, code, currency_digits=False)


def chosen(configured: str | None, currency: str = "EUR") -> Language:
    """The language in the address or picked on this screen, else the configuration's, else the browser's."""
    picked = request.args.get(COOKIE) or request.cookies.get(COOKIE)
    code = picked if picked in LANGUAGES else configured or request.accept_languages.best_match(LANGUAGES)
    return Language(code or "en", currency)
