"""Win and hold from the table cards, by card, shift, day, month or table; and what the rounds leave unexplained."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any, Literal, NamedTuple, get_args

from sqlalchemy import Connection, Row, select

from kiosk.accounts.calendar import Calendar
from kiosk.accounts.tray import TableCard, hold_percent
from kiosk.pit.projections.figures import natural
from kiosk.pit.projections.table_cards import card_in
from kiosk.pit.queries.reports import Question
from kiosk.pit.schema import CARD_FIGURES, cards, from_cents

Grouping = Literal["card", "shift", "day", "month", "table"]
GROUPINGS: tuple[Grouping, ...] = get_args(Grouping)

_C = cards.c
_KEY = _C.table_name, _C.number, _C.opened, _C.closed, _C.middle, _C.currency, _C.dropped, _C.unsure
_SUMS = select(*_KEY, *(_C[name] for name in CARD_FIGURES))


@dataclass
class Takings:
    """Of closed cards in one currency."""

    currency: str
    counts: Counter[str] = field(default_factory=Counter)  # by `CARD_FIGURES`, `undropped` and `unsure`

    def add(self, row: Row[*tuple[Any, ...]]) -> "Takings":
        counts = self.counts
        for name, value in zip(CARD_FIGURES, row[len(_KEY) :], strict=False):
            counts[name] += value
        counts["unsure"] += row.unsure
        counts["undropped"] += not row.dropped
        return self

    def amount(self, name: str) -> Decimal:
        return from_cents(self.counts[name])

    @property
    def hold(self) -> Decimal | None:
        """None while a box has yet to be counted, since the win then lacks its drop."""
        return None if self.counts["undropped"] else hold_percent(self.amount("win"), self.amount("drop"))

    @property
    def recorded_percent(self) -> int:
        """Of the stakes. It is rounded down, so that 100 means all."""
        stakes = self.counts["bets"] + self.counts["unrecorded"]
        return 100 * self.counts["bets"] // stakes if stakes else 100

    @property
    def unexplained(self) -> Decimal | None:
        """Negative if the tray is short. None unless every stake, box and round is accounted for."""
        if self.counts["unrecorded"] or self.counts["undropped"] or self.counts["unsure"]:
            return None
        return self.amount("win") - self.amount("due") - self.amount("mispaid")


class Heading(NamedTuple):
    """What a line is of. Whatever its grouping does not go by is empty."""

    day: date | None = None  # of a month, its first
    shift: int | None = None  # its place in the day; -1 for cards that ran through several
    table: str = ""
    number: int = 0  # with `opened`, a card
    opened: int = 0


class FiledCard(NamedTuple):
    card: TableCard
    takings: Takings | None  # None until it is closed


def in_use(connection: Connection) -> bool:
    return connection.scalar(select(_C.number).limit(1)) is not None


def filed_card(connection: Connection, table: str, number: int | None, opened: int | None = None) -> FiledCard | None:
    """The latest, or the latest of that number."""
    query = _SUMS.add_columns(_C.slips).where(_C.table_name == table)
    query = query.where(*(column == value for column, value in ((_C.number, number), (_C.opened, opened)) if value))
    if not (row := connection.execute(query.order_by(_C.lost, _C.number.desc(), _C.opened.desc()).limit(1)).first()):
        return None
    return FiledCard(card_in(row), Takings(row.currency).add(row) if row.closed else None)


def still_open(connection: Connection, table: str | None) -> list[Heading]:
    query = select(_C.table_name, _C.number, _C.opened).where(
        _C.closed.is_(None), ~_C.lost, *[_C.table_name == table] * bool(table)
    )
    return sorted((Heading(None, None, *row) for row in connection.execute(query)), key=_in_order)


def closed_cards(
    connection: Connection, calendar: Calendar, question: Question, tables: Iterable[str] = ()
) -> list[tuple[Heading, Row[*tuple[Any, ...]]]]:
    """A card belongs where its middle falls, so one that is counted a little early or late stays in its shift."""
    span, names = question.span(calendar), [question.table] if question.table else list(tables)
    shifts = [(day, at, each) for day in question.days for at, (_, each) in enumerate(calendar.shifts_of(day))]
    starts, middles = [1000 * each.start for *_, each in shifts], [500 * sum(each) for *_, each in shifts]
    query = _SUMS.where(_C.middle >= span.start * 1000, _C.middle < span.end * 1000, _C.closed.is_not(None))
    found = []
    for row in connection.execute(query.where(_C.table_name.in_(names)) if names else query):
        table, number, opened, closed, middle, *_ = row
        day, shift, _ = shifts[bisect_right(starts, middle) - 1]
        several = bisect_right(middles, closed) - bisect_right(middles, opened) > 1
        found.append((Heading(day, -1 if several else shift, table, number, opened), row))
    return found


def grouped(
    found: Iterable[tuple[Heading, Row[*tuple[Any, ...]]]], by: Grouping | None
) -> list[tuple[Heading, Takings]]:
    """With no grouping, the totals. Currencies are never added together."""
    sums: dict[tuple[Heading, str], Takings] = {}
    for card, row in found:
        key = _heading(card, by), row.currency
        (sums.get(key) or sums.setdefault(key, Takings(row.currency))).add(row)
    return [(key[0], sums[key]) for key in sorted(sums, key=lambda key: (_in_order(key[0]), key[1]))]


def _heading(card: Heading, by: Grouping | None) -> Heading:
    match by:
        case "shift":
            return Heading(card.day, card.shift)
        case "day":
            return Heading(card.day)
        case "month":
            return Heading(card.day and card.day.replace(day=1))
        case "table":
            return Heading(table=card.table)
    return card if by else Heading()


def _in_order(heading: Heading) -> tuple[object, ...]:
    return heading.day or date.min, heading.shift or 0, natural(heading.table), heading.opened
