"""The review of a player over finished shoes. No count is worked out for a shoe until the next has been shuffled."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from sqlalchemy import Connection, select

from kiosk.accounts.calendar import Span
from kiosk.accounts.review import LEAST_ROUNDS, WORTH_A_REVIEW, Departure, Point, departures, following, true_count
from kiosk.game.money import ZERO
from kiosk.game.script import box_of
from kiosk.journal.entries import read_as
from kiosk.journal.journal import Journal
from kiosk.journal.record import MAIN, Record
from kiosk.pit.projections.marks import box_mark
from kiosk.pit.schema import rated, rounds

MOST_ROUNDS = 1_000  # the latest
_LONGEST_SHOE = 500  # rounds, within which its shuffle and the next are looked for
_BATCH = 50

_R, _B = rounds.c, rated.c


class Subject(NamedTuple):
    """A player's number; or, for someone who has none, a table and the seated bettor there."""

    player: str | None
    table: str | None = None
    who: str | None = None


class Strayed(NamedTuple):
    table: str
    round: int
    true_count: float
    departure: Departure


@dataclass
class Review:
    currency: str = ""
    shoes: int = 0
    laid: list[Point] = field(default_factory=list)
    strayed: list[Strayed] = field(default_factory=list)

    @property
    def enough(self) -> bool:
        return len(self.laid) >= LEAST_ROUNDS

    @property
    def correlation(self) -> float:
        return following(self.laid)

    @property
    def flagged(self) -> bool:
        return self.enough and self.correlation >= WORTH_A_REVIEW


def review(journal: Journal, subject: Subject, span: Span) -> Review:
    """In the currency of the latest round."""
    with journal.database.reading() as connection:
        currency, played = _played(connection, subject, span)
    found = Review(currency)
    for table, numbers in sorted(played.items()):
        for shoe in _finished_shoes(journal, table, numbers):
            before, seen = len(found.laid), list[str]()
            for record in shoe:
                if record.number in numbers and record.outcome in ("sure", "presumed"):
                    _add(found, table, record, subject, true_count(record.opening.rules, seen))
                seen += record.faces()
            found.shoes += len(found.laid) > before
    return found


def _played(connection: Connection, subject: Subject, span: Span) -> tuple[str, dict[str, set[int]]]:
    query = select(_R.table_name, _R.number, _R.currency).where(_R.time >= span.start * 1000, _R.time < span.end * 1000)
    if subject.player:
        query = query.where(_R.id.in_(select(_B.round).where(_B.player == subject.player)))
    if subject.table:
        query = query.where(_R.table_name == subject.table)
    if subject.who:
        query = query.where(_R.marks.bitwise_and(box_mark(box_of(subject.who))) != 0)
    rows, played = connection.execute(query.order_by(_R.time.desc()).limit(MOST_ROUNDS)).all(), defaultdict(set)
    for table, number, currency in rows:
        if currency == rows[0].currency:
            played[table].add(number)
    return rows[0].currency if rows else "", played


def _finished_shoes(journal: Journal, table: str, numbers: set[int]) -> Iterator[list[Record]]:
    """The counted rounds of each shoe that holds one of these, once a later round has begun with a shuffle."""
    done = 0
    for number in sorted(numbers):
        if number <= done or not (entry := journal.record(table, upto=number)):
            continue
        first = read_as(Record, entry).shoe
        if first is None or first <= done or first < number - _LONGEST_SHOE:
            continue
        shoe = list[Record]()
        for record in _records_from(journal, table, first):
            if record.number > first and "shuffle" in record.shoe_moves:
                yield [each for each in shoe if each.shoe == first and not each.opening.rules.continuous_shuffler]
                break
            shoe.append(record)
            done = record.number


def _records_from(journal: Journal, table: str, first: int) -> Iterator[Record]:
    for start in count(first, _BATCH):
        revised = journal.revised(table, range(start, start + _BATCH))
        if not revised or start > first + _LONGEST_SHOE:
            return
        yield from (read_as(Record, entry) for entry in revised)


def _add(found: Review, table: str, record: Record, subject: Subject, true_count: float) -> None:
    stakes = {who: stake for (who, bet), stake in record.stakes().items() if bet == MAIN}
    theirs = [
        who for who in stakes if subject.who in (None, who) and subject.player in (None, record.players.get(who, ""))
    ]
    if theirs and all(stakes[who] for who in theirs):
        found.laid.append(Point(true_count, sum((stakes[who] or ZERO for who in theirs), ZERO)))
        strayed = departures(record.opening.rules, record.parsed(), theirs)
        found.strayed += [Strayed(table, record.number, true_count, each) for each in strayed]
