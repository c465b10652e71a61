"""Players' ratings."""

from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, func, select

from kiosk.accounts.calendar import Span
from kiosk.accounts.ratings import Rating
from kiosk.game.edges import edges
from kiosk.game.rules import Rules
from kiosk.journal.database import Database
from kiosk.journal.record import INSURANCE, MAIN
from kiosk.pit.projections.figures import natural
from kiosk.pit.queries import recall
from kiosk.pit.schema import from_cents, rated, rounds

_B = rated.c


class Rated(NamedTuple):
    name: str  # a player's number; or of one player's lines, a table
    rating: Rating


def in_use(connection: Connection) -> bool:
    return connection.scalar(select(_B.round).limit(1)) is not None


def ratings(
    database: Database, main_edge: Decimal | None, span: Span | None, player: str | None, *, by_table: bool = False
) -> list[Rated]:
    """`main_edge` is the operator's, in percent. Without it, the main bet's edge is that of basic strategy."""
    key = rounds.c.table_name if by_table else _B.player, _B.sheet, _B.bet
    counts = (
        func.count(),
        func.count(_B.stake),
        func.count(_B.net),
        func.sum(_B.seconds),
        func.sum(_B.stake),
        func.sum(_B.net),
    )
    query = select(*key, func.min(_B.round), func.min(_B.time), func.max(_B.time), *counts)
    query = query.join(rounds, rounds.c.id == _B.round) if by_table else query
    query = query.where(_B.player == player) if player else query
    query = query.where(_B.time >= span.start * 1000, _B.time < span.end * 1000) if span else query
    with database.reading() as connection:
        rows = connection.execute(query.group_by(*key)).all()
        sheets = {sheet: _rules_of(connection, round) for sheet, round in {row[1]: row[3] for row in rows}.items()}
    found: dict[tuple[str, str], Rating] = {}
    for name, sheet, bet, _, first, last, count, recorded, priced, seconds, stakes, net in rows:
        currency, stored = sheets[sheet]
        rating, staked = found.setdefault((name, currency), Rating(currency, first, last)), from_cents(stakes or 0)
        rating.first, rating.last = min(rating.first, first), max(rating.last, last)
        rating.seconds += int(seconds)
        rating.net = None if rating.net is None or priced < recorded else rating.net + from_cents(net or 0)
        if bet == MAIN:
            rating.hands += count
            rating.unrecorded += count - recorded
            rating.staked += staked
        elif bet != INSURANCE:
            rating.side_staked += staked
        if bet != INSURANCE and staked:
            edge = main_edge if bet == MAIN and main_edge is not None else _edges(stored)[bet]
            rating.expected += staked * edge / 100
    return [Rated(key[0], found[key]) for key in sorted(found, key=lambda key: (natural(key[0]), -found[key].last))]


def _rules_of(connection: Connection, round: int) -> tuple[str, bytes]:
    """Their currency, and all of them as JSON."""
    filed = recall.filed(connection, round)
    assert filed
    return filed.figures.currency, msgspec.json.encode(recall.told(connection, filed)[0].opening.rules)


@lru_cache(maxsize=256)
def _edges(sheet: bytes) -> dict[str, Decimal]:
    return {edge.bet: Decimal(edge.percent) for edge in edges(msgspec.json.decode(sheet, type=Rules))}
