"""What the pit's pages share: the casino's clock, and reading what a link or a form asks for."""

from dataclasses import dataclass
from datetime import date, datetime

from babel.dates import format_date
from flask import abort, render_template, request

from kiosk.game.phrase import Illegal, quoted
from kiosk.pit.calendar import Calendar
from web.access import language, site


@dataclass(frozen=True)
class WallClock:
    """Templates know this as `clock`. It is given milliseconds."""

    calendar: Calendar
    language: str

    def at(self, time: int) -> datetime:
        return self.calendar.local(time / 1000).astimezone(self.calendar.zone)

    def time(self, time: int) -> str:
        return f"{self.at(time):%H:%M:%S}"

    def day(self, day: date, form: str = "medium") -> str:
        return format_date(day, form, self.language)

    def full(self, time: int) -> str:
        return f"{self.day(self.at(time))}, {self.time(time)}"

    def link(self, time: int) -> str:
        """With its offset, since one hour a year comes twice."""
        return self.at(time).isoformat(timespec="minutes")


def wall_clock() -> WallClock:
    return WallClock(site().config.calendar, language().code)


def page(template: str, currency: str = "EUR", /, **values: object) -> str:
    return render_template(f"pit/{template}.html", _=language(currency), clock=wall_clock(), **values)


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


def dealer() -> str | None:
    """In any letter case. `nobody` asks for the rounds dealt with no one signed in."""
    if not (name := text("dealer")):
        return "" if text("nobody") else None
    return next((each for each in dealers() if each.casefold() == name.casefold()), name)


def dealers() -> list[str]:
    return [person.name for person in site().staff.everyone() if person.role == "dealer"]
