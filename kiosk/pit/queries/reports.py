"""Reports by hour, shift, day, table or dealer. Each line says how to find its rounds."""

from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal, NamedTuple

from sqlalchemy import Connection, func, select

from kiosk.accounts.calendar import QUARTER, Calendar, Span
from kiosk.clock import from_millis
from kiosk.journal.schema import entries
from kiosk.people.names import Directory, Named
from kiosk.phrase import Illegal
from kiosk.pit.projections.figures import Figures, natural, summed
from kiosk.pit.projections.projector import left_out
from kiosk.pit.queries.recall import Search, dealt_at
from kiosk.pit.schema import RESTAKES, outages, restakes, rounds, tables, tallies

MOST_DAYS = 92

By = Literal["hour", "shift", "day", "table", "dealer"]


@dataclass(frozen=True)
class Question:
    first: date
    last: date
    by: By = "shift"
    table: str | None = None
    dealer: str | None = None

    @property
    def days(self) -> list[date]:
        if not 0 <= (more := (self.last - self.first).days) < MOST_DAYS:
            raise Illegal("a report runs from a day to the same or a later one, {limit} days at most", limit=MOST_DAYS)
        return [self.first + timedelta(days=index) for index in range(more + 1)]

    def span(self, calendar: Calendar) -> Span:
        return calendar.span(self.days[0], self.last)

    @property
    def hourly(self) -> bool:
        """Whether its charts are."""
        return len(self.days) <= 2

    def steps(self, calendar: Calendar) -> list[Span]:
        """Those of its charts."""
        hours = range(*self.span(calendar), 3600)
        return [Span(at, at + 3600) for at in hours] if self.hourly else list(map(calendar.span, self.days))


class StatementLine(NamedTuple):
    day: date | None  # of a shift or a day
    name: str
    figures: Figures
    search: Search

    @property
    def rounds(self) -> Search:
        return replace(self.search, currency=self.figures.currency or None)

    @classmethod
    def blank(cls) -> "StatementLine":
        return cls(None, "", Figures(""), Search())


class Trend(NamedTuple):
    currency: str
    hourly: bool  # or daily
    points: list[tuple[Span, Figures]]


class Statement(NamedTuple):
    lines: list[StatementLine]
    totals: list[StatementLine]  # one for each currency, since they are never added together
    trends: list[Trend]
    boxes: list[StatementLine]  # by dealer: their late and changed stakes, a line for each box
    unread: int  # entries of these days that the figures leave out


class _Period(NamedTuple):
    day: date
    name: str
    span: Span


def report(connection: Connection, calendar: Calendar, question: Question) -> Statement:
    days, span = question.days, question.span(calendar)
    whole = Search(question.table, question.dealer, since=span.start * 1000, until=span.end * 1000)
    directory = Directory(connection)
    only = dealt_at(tallies, whole, directory)
    quarters = [(at * QUARTER, figures) for at, figures in summed(connection, [tallies.c.quarter], span, *only)]
    down = _outages(connection, whole, directory)
    if question.by in ("table", "dealer"):
        lines = _by_name(connection, question.by, span, whole, down, directory)
    else:
        periods = [_Period(day, *each) for day in days for each in _parts(calendar, day, question.by)]
        lines = _by_period(quarters, down, whole, periods)
    totals = [StatementLine(None, "", each, whole) for each in _timed(_gathered(quarters, [span])[span], down, whole)]
    trends = _trends(quarters, calendar, question)
    start, end = (from_millis(1000 * moment) for moment in span)
    unread = left_out(connection, entries.c.time >= start, entries.c.time < end)
    boxes = _by_box(connection, whole, directory, lines) if question.by == "dealer" else []
    return Statement(
        lines, totals, trends, boxes, unread.get(question.table, 0) if question.table else sum(unread.values())
    )


class _Outage(NamedTuple):
    table: str
    dealer: Named
    began: int
    ended: int


def trends_by_table(
    connection: Connection, calendar: Calendar, question: Question, names: list[str]
) -> dict[str, list[Trend]]:
    """Their win and pace alone."""
    only, figures = tallies.c.table_name.in_(names), ("rounds", "win", "bets", "timed", "seconds")
    quarters: dict[str, list[tuple[int, Figures]]] = {name: [] for name in names}
    by = [tallies.c.table_name, tallies.c.quarter]
    for name, quarter, sums in summed(connection, by, question.span(calendar), only, names=figures):
        quarters[name].append((quarter * QUARTER, sums))
    return {name: _trends(each, calendar, question) for name, each in quarters.items()}


def _trends(quarters: list[tuple[int, Figures]], calendar: Calendar, question: Question) -> list[Trend]:
    steps = question.steps(calendar)
    points = _gathered(quarters, steps)
    return [
        Trend(currency, question.hourly, [(step, points[step].get(currency) or Figures(currency)) for step in steps])
        for currency in sorted({figures.currency for _, figures in quarters})
    ]


def _outages(connection: Connection, within: Search, directory: Directory) -> list[_Outage]:
    """One that has not ended counts until its table was last heard."""
    column = outages.c
    query = select(
        column.table_name, column.person, column.dealer, column.began, func.coalesce(column.ended, tables.c.heard)
    )
    query = query.join(tables, tables.c.name == column.table_name).where(column.began < within.until)
    query = query.where(*dealt_at(outages, within, directory))
    rows = connection.execute(query.where(column.ended.is_(None) | (column.ended > within.since)))
    return [_Outage(table, directory.who(person, name), began, ended) for table, person, name, began, ended in rows]


def _parts(calendar: Calendar, day: date, by: By) -> list[tuple[str, Span]]:
    if by == "hour":
        start, end = calendar.span(day)
        return [(f"{calendar.local(at):%H:%M}", Span(at, min(end, at + 3600))) for at in range(start, end, 3600)]
    return calendar.shifts_of(day) if by == "shift" else [("", calendar.span(day))]


def _by_name(
    connection: Connection, by: By, span: Span, whole: Search, down: list[_Outage], directory: Directory
) -> list[StatementLine]:
    named: dict[Named, dict[str, Figures]] = {
        Named(0, each.table) if by == "table" else each.dealer: {} for each in down
    }
    columns = [tallies.c.table_name] if by == "table" else [tallies.c.person, tallies.c.dealer]
    for *key, figures in summed(connection, columns, span, *dealt_at(tallies, whole, directory)):
        sums = named.setdefault(Named(0, *key) if by == "table" else directory.who(*key), {})
        sums.setdefault(figures.currency, Figures(figures.currency)).counts.update(figures.counts)
    lines, bearers = [], Counter(name for _, name in named)
    for who in sorted(named, key=lambda who: (natural(who.name), who.number)):
        shared = bearers[who.name] > 1
        search = (
            replace(whole, table=who.name)
            if by == "table"
            else replace(whole, dealer=who.name, person=who.number if shared else None)
        )
        label = f"{who.name} ({who.number})" if shared and who.number else who.name
        lines += [StatementLine(None, label, each, search) for each in _timed(named[who], down, search)]
    return lines


def _by_box(
    connection: Connection, whole: Search, directory: Directory, lines: list[StatementLine]
) -> list[StatementLine]:
    key = rounds.c.person, rounds.c.dealer, rounds.c.currency, restakes.c.box
    query = select(*key, *(func.sum(restakes.c[name]) for name in RESTAKES)).join(
        rounds, rounds.c.id == restakes.c.round
    )
    query = query.where(
        restakes.c.time >= whole.since, restakes.c.time < whole.until, *dealt_at(rounds, whole, directory)
    )
    found: dict[tuple[int, int], Figures] = {}
    for person, name, currency, box, *sums in connection.execute(query.group_by(*key)):
        who = directory.who(person, name)
        for at, line in enumerate(lines):
            if (line.search.dealer, line.figures.currency) == (who.name, currency) and line.search.person in (
                None,
                who.number,
            ):
                found.setdefault((at, box), Figures(currency)).counts.update(
                    dict(zip(RESTAKES, map(int, sums), strict=True))
                )
    return [
        lines[at]._replace(figures=found[at, box], search=replace(lines[at].search, box=box))
        for at, box in sorted(found)
    ]


def _by_period(
    quarters: list[tuple[int, Figures]], down: list[_Outage], whole: Search, periods: list[_Period]
) -> list[StatementLine]:
    gathered, lines = _gathered(quarters, [period.span for period in periods]), []
    for day, name, span in periods:
        search = replace(whole, since=span.start * 1000, until=span.end * 1000)
        lines += [StatementLine(day, name, each, search) for each in _timed(gathered[span], down, search)]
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
    mine = [each for each in down if search.table in (None, each.table) and search.dealer in (None, each.dealer.name)]
    mine = [each for each in mine if search.person in (None, each.dealer.number)]
    seconds = sum(max(0, min(each.ended, search.until) - max(each.began, search.since)) for each in mine) // 1000
    figures = [by_currency[currency] for currency in sorted(by_currency)] or ([Figures("")] if seconds else [])
    for first in figures[:1]:
        first.counts["downtime"] = seconds
    return figures
