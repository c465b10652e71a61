"""What the pit's pages share: their frame, and reading what a link or a form asks for."""

from datetime import date, datetime
from typing import TypeVar

from flask import abort, render_template, request

from kiosk.formats.config import LANGUAGES
from kiosk.phrase import Illegal, quoted
from kiosk.pit.queries import players, takings
from kiosk.pit.queries.recall import spelt
from kiosk.pit.queries.reports import Question
from web.access import asker, language, site
from web.clock import wall_clock

T = TypeVar("T", bound=str)


def page(template: str, currency: str = "EUR", /, **values: object) -> str:
    with site().journal.database.reading() as connection:
        uses = {"cards": takings.in_use(connection), "players": players.in_use(connection)}
    tools = {"_": language(currency), "clock": wall_clock(), "uses": uses, "may_change": may_change(), "today": today()}
    return render_template(f"pit/{template}.html", **tools, **values)


def may_change() -> bool:
    return asker().role == "pit"


def text(name: str) -> str | None:
    value = request.args.get(name, "").strip()
    return (value or None) if len(value) <= 200 and value.isprintable() else abort(400, f"{name} is not a name")


def number(name: str, most: int = 2**53) -> int | None:
    if (value := text(name)) is None:
        return None
    if not (value.isascii() and value.isdigit() and 0 < int(value) <= most):
        abort(400, f"{name} must be a whole number from 1 to {most}")
    return int(value)


def moment(name: str) -> datetime | None:
    if (value := text(name)) is None:
        return None
    try:
        if 1971 <= (found := datetime.fromisoformat(value)).year <= 2999:
            return found
    except ValueError:
        pass
    raise Illegal("{text} is not a date such as 2030-12-31", text=quoted(value))


def choice(name: str, choices: tuple[T, ...], default: T) -> T:
    asked = text(name) or default
    return next((each for each in choices if each == asked), None) or abort(
        400, f"{name} must be one of {', '.join(choices)}"
    )


def csv_language(default: str | None = None) -> str:
    return choice("language", LANGUAGES, default or language().code)


def today() -> date:
    return site().config.calendar.day_of(site().pit.now() / 1000)


def question() -> Question:
    """The gaming days and the table that are asked about. By default, today."""
    first, last = moment("first"), moment("last")
    day = first.date() if first else today()
    return Question(day, last.date() if last else day, table=text("table"))


def dealer() -> str | None:
    """In any letter case. `nobody` asks for the rounds dealt with no one signed in."""
    if not (name := text("dealer")):
        return "" if text("nobody") else None
    with site().journal.database.reading() as connection:
        return spelt(connection, name)


def dealers() -> list[str]:
    return [person.name for person in site().staff.everyone() if person.role == "dealer"]
