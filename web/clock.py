"""The casino's clock, as pages show it."""

from dataclasses import dataclass
from datetime import date, datetime

from babel.dates import format_date

from kiosk.accounts.calendar import Calendar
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

    def shift(self, place: int) -> str:
        """By its place in the day; nothing for -1."""
        return self.calendar.shifts_of(date(2001, 1, 1))[place][0] if place >= 0 else ""

    def link(self, time: int) -> str:
        """With its offset, since one hour a year comes twice."""
        return self.at(time).isoformat(timespec="minutes")


def wall_clock() -> WallClock:
    return WallClock(site().config.calendar, language().code)
