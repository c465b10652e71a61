"""Reports by shift, day, table or dealer. Each line says how to find its rounds."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal, NamedTuple

from sqlalchemy import Connection, func, select

from kiosk.game.phrase import Illegal
from kiosk.pit.calendar import QUARTER, Calendar, Span
from kiosk.pit.figures import Figures, natural, summed
from kiosk.pit.recall import Search
from kiosk.pit.schema import outages, tables, tallies

MOST_DAYS = 92

By = Literal["shift", "day", "table", "dealer"]


@dataclass(frozen=True)
class Question:
    first: date
    last: date
    by: By = "shift"
    table: str | None = None
    dealer: str | None = None


class Line(NamedTuple):
    day: date | None  # of a shift or a day
    name: str
    figures: Figures
    search: Search

    @classmethod
    def blank(cls) -> "Line":
        return cls(None, "", Figures(""), Search())


class Trend(NamedTuple):
    currency: str
    hourly: bool  # or daily
    points: list[tuple[Span, Figures]]


class Report(NamedTuple):
    lines: list[Line]
    totals: list[Line]  # one for each currency, since they are never added together
    trends: list[Trend]


class _Period(NamedTuple):
    day: date
    name: str
    span: Span


def report(connection: Connection, calendar: Calendar, question: Question) -> Report:
    count = (question.last - question.first).days + 1
    if not 1 <= count <= MOST_DAYS:
        raise Illegal("a report runs from a day to the same or a later one, {limit} days at most", limit=MOST_DAYS)
    days = [question.first + timedelta(days=index) for index in range(count)]
    span = calendar.span(question.first, question.last)
    whole = Search(question.table, question.dealer, since=span.start * 1000, until=span.end * 1000)
    wanted = (("table_name", question.table), ("dealer", question.dealer))
    only = [tallies.c[column] == value for column, value in wanted if value is not None]
    quarters = [(quarter * QUARTER, figures) for quarter, figures in summed(connection, tallies.c.quarter, span, *only)]
    down = _outages(connection, whole)
    if question.by in ("table", "dealer"):
        found = summed(connection, tallies.c.table_name if question.by == "table" else tallies.c.dealer, span, *only)
        lines = _by_name(found, down, whole, question.by)
    else:
        periods = [_Period(day, *each) for day in days for each in _parts(calendar, day, question.by)]
        lines = _by_period(quarters, down, whole, periods)
    totals = [Line(None, "", each, whole) for each in _timed(_gathered(quarters, [span])[span], down, whole)]
    hourly = count <= 2
    steps = [Span(at, at + 3600) for at in range(*span, 3600)] if hourly else list(map(calendar.span, days))
    points = _gathered(quarters, steps)
    trends = [
        Trend(currency, hourly, [(step, points[step].get(currency) or Figures(currency)) for step in steps])
        for currency in sorted({figures.currency for _, figures in quarters})
    ]
    return Report(lines, totals, trends)


class _Outage(NamedTuple):
    table: str
    dealer: str
    began: int
    ended: int


def _outages(connection: Connection, within: Search) -> list[_Outage]:
    """One that has not ended counts until its table was last heard."""
    column = outages.c
    query = select(column.table_name, column.dealer, column.began, func.coalesce(column.ended, tables.c.heard))
    query = query.join(tables, tables.c.name == column.table_name).where(column.began < within.until)
    rows = connection.execute(query.where(column.ended.is_(None) | (column.ended > within.since)))
    return [_Outage(*row) for row in rows]


def _parts(calendar: Calendar, day: date, by: By) -> list[tuple[str, Span]]:
    return calendar.shifts_of(day) if by == "shift" else [("", calendar.span(day))]


def _by_name(found: list[tuple[str, Figures]], down: list[_Outage], whole: Search, by: By) -> list[Line]:
    named: dict[str, dict[str, Figures]] = {getattr(outage, by): {} for outage in down}
    for name, figures in found:
        named.setdefault(name, {})[figures.currency] = figures
    lines = []
    for name in sorted(named, key=natural):
        search = replace(whole, table=name) if by == "table" else replace(whole, dealer=name)
        if getattr(whole, by) in (None, name):
            lines += [Line(None, name, each, search) for each in _timed(named[name], down, search)]
    return lines


def _by_period(
    quarters: list[tuple[int, Figures]], down: list[_Outage], whole: Search, periods: list[_Period]
) -> list[Line]:
    gathered, lines = _gathered(quarters, [period.span for period in periods]), []
    for day, name, span in periods:
        search = replace(whole, since=span.start * 1000, until=span.end * 1000)
        lines += [Line(day, name, each, search) for each in _timed(gathered[span], down, search)]
    return lines


def _gathered(quarters: list[tuple[int, Figures]], spans: list[Span]) -> dict[Span, dict[str, Figures]]:
    """By span and currency. The spans follow one another."""
    gathered: dict[Span, dict[str, Figures]] = defaultdict(dict)
    for start, figures in quarters:
        span = spans[bisect_right(spans, start, key=lambda span: span.start) - 1]
        gathered[span].setdefault(figures.currency, Figures(figures.currency)).counts.update(figures.counts)
    return gathered


def _timed(by_currency: dict[str, Figures], down: list[_Outage], search: Search) -> list[Figures]:
    """With the downtime, which has no currency and so goes on the first line."""
    assert search.since is not None and search.until is not None
    mine = [each for each in down if search.table in (None, each.table) and search.dealer in (None, each.dealer)]
    seconds = sum(max(0, min(each.ended, search.until) - max(each.began, search.since)) for each in mine) // 1000
    figures = [by_currency[currency] for currency in sorted(by_currency)] or ([Figures("")] if seconds else [])
    for first in figures[:1]:
        first.counts["downtime"] = seconds
    return figures
