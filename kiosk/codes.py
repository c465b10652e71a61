"""Code tables: which card a barcode or a tag's UID stands for."""

import csv
import io
import re
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from string import ascii_uppercase

from kiosk.files import read_lines
from kiosk.game.cards import RANKS, UNSEEN, parse_card
from kiosk.game.phrase import Malformed, Refused, quoted

HEADER = ("code", "card")
MOST_LINES = 100_000  # a tag for each card of about 1,900 decks
LONGEST_CODE = 100
_LONGEST_LINE = 1_000
_HEADER_WITHIN = 20  # lines, for a title may come first
_FORMULA = ("=", "+", "-", "@", "'")  # a spreadsheet would not take a cell that starts so as plain text


def _numbered(suits: dict[str, str], form: str) -> dict[str, str]:
    return {form.format(sign, n): rank + suit for suit, sign in suits.items() for n, rank in enumerate(RANKS, 1)}


_FOUR_DIGIT = _numbered({"S": "1", "H": "2", "C": "3", "D": "4"}, "{}{:02}0")
BUILT_IN = {
    # A letter for the baccarat position may come first.
    "four-digit": {first + code: card for first in ["", *ascii_uppercase] for code, card in _FOUR_DIGIT.items()},
    "letter": _numbered({"S": "A", "H": "H", "C": "C", "D": "D"}, "{}{:02}"),
}


def load_codes(table: str, folder: Path) -> dict[str, str]:
    """A built-in table, or a CSV file whose path is relative to `folder`. Codes come in upper case."""
    if table.lower() in BUILT_IN:
        return dict(BUILT_IN[table.lower()])
    path = folder / table.replace("\\", "/")
    try:
        found = path.is_file()
    except OSError:  # such as a name too long for a file
        found = False
    if not found:
        names = ", ".join(BUILT_IN)
        raise Malformed("{name} is neither a code table ({names}) nor a file", name=quoted(table), names=names)
    lines: list[str] = []
    for line in islice(read_lines(path), MOST_LINES + 1):
        if not lines and line.startswith("PK\x03\x04"):
            raise Malformed("is a workbook: save it as CSV").at(path)
        if len(line) > _LONGEST_LINE:
            raise Malformed("a line is at most {limit} characters", limit=_LONGEST_LINE).at(f"{path}:{len(lines) + 1}")
        lines.append(line)
    if len(lines) > MOST_LINES:
        raise Malformed("is longer than {limit} lines", limit=MOST_LINES).at(path)
    return _parse(lines, path)


def csv_rows(rows: Iterable[tuple[str, str]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(("'" * code.startswith(_FORMULA) + code, card) for code, card in rows)
    return text.getvalue()


def _parse(lines: list[str], path: Path) -> dict[str, str]:
    start, delimiter, header = _header(lines, path)
    rows = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True)
    codes: dict[str, str] = {}
    named: dict[str, tuple[str, int]] = {}  # each code's card and line, however a UID is spaced
    try:
        for row in rows:
            cells = dict(zip(header, map(str.strip, row), strict=False))
            code, card = cells.get("code", ""), cells.get("card", "")
            if not (code or card) or (code.lower(), card.lower()) == HEADER:  # two tables pasted together
                continue
            code, card = _code(code), _card(card)
            other, line = named.setdefault(re.sub(r"[\s:]", "", code), (card, start + rows.line_num))
            if other != card:
                raise Malformed("{code} already names {card} on line {line}", code=quoted(code), card=other, line=line)
            codes[code] = card
    except (Refused, csv.Error) as error:
        refusal = error if isinstance(error, Refused) else Malformed("is not CSV: {why}", why=error)
        raise refusal.at(f"{path}:{start + rows.line_num}") from None
    if not codes:
        raise Malformed("holds no codes").at(path)
    return codes


def _header(lines: list[str], path: Path) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines[:_HEADER_WITHIN], 1):
        for delimiter in ",;\t|":
            names = [
                cell.strip().lower() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            ]
            if names.count("code") == names.count("card") == 1:
                return number, delimiter, names
    raise Malformed("the first row must name the columns code and card, once each").at(f"{path}:1")


def _code(cell: str) -> str:
    if kept := re.fullmatch(r"=\"(.*)\"|'(.+)", cell):  # the two ways of keeping a cell as text
        cell = kept[1] or kept[2] or ""
    if re.fullmatch(r"[0-9]([.,][0-9]+)?E\+[0-9]+", cell, re.IGNORECASE):
        raise Malformed("a spreadsheet has rounded the code {code}: format the column as text", code=quoted(cell))
    if not cell:
        raise Malformed("the code is missing")
    if not (cell.isascii() and cell.isprintable() and len(cell) <= LONGEST_CODE):
        raise Malformed("{code} is not a code of up to {limit} ASCII characters", code=quoted(cell), limit=LONGEST_CODE)
    return cell.upper()


def _card(cell: str) -> str:
    if cell in ("", UNSEEN):
        raise Malformed("the card is missing")
    return parse_card(cell)
