"""CSV for a spreadsheet, which splits and reads numbers by its own language, and knows UTF-8 only by its mark."""

import csv
import io
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import islice

from flask import Response

Columns = Iterable[tuple[str, object]]


def spreadsheet(name: str, rows: Iterable[Iterable[object]], code: str) -> Response:
    headers = {"Content-Disposition": f"attachment; filename={name}.csv"}
    return Response(_pieces(iter(rows), code), mimetype="text/csv", headers=headers)


def titled(blank: Columns, lines: Iterable[Columns]) -> Iterator[Iterable[object]]:
    """Rows from each line's titles and values. `blank` gives the titles."""
    yield [title for title, _ in blank]
    yield from ([value for _, value in line] for line in lines)


def _pieces(rows: Iterator[Iterable[object]], code: str) -> Iterator[str]:
    yield "\ufeff"
    while some := list(islice(rows, 500)):
        text = io.StringIO()
        csv.writer(text, delimiter=";" if code == "fr" else ",").writerows(
            [_cell(each, code) for each in row] for row in some
        )
        yield text.getvalue()


def _cell(value: object, code: str) -> str:
    if isinstance(value, Decimal):
        return f"{value:.2f}".replace(".", "," if code == "fr" else ".")
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + value  # a name must not run as a formula
    return "" if value is None else str(value)
