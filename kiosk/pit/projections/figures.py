"""The figures of a set of rounds, in one currency."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select

from kiosk.accounts.calendar import QUARTER, Span
from kiosk.game.money import CENT
from kiosk.pit.schema import FIGURES, from_cents, tallies


@dataclass
class Figures:
    currency: str
    counts: Counter[str] = field(default_factory=Counter)  # by the names in `FIGURES`, and `downtime` in seconds

    @classmethod
    def of(cls, currency: str, values: Iterable[int], names: Sequence[str] = FIGURES) -> "Figures":
        return cls(currency, Counter(dict(zip(names, map(int, values), strict=True))))

    def amount(self, name: str) -> Decimal:
        return from_cents(self.counts[name])

    @property
    def win(self) -> Decimal | None:
        """None if no stake was recorded, which is not the same as nothing won."""
        return self.amount("win") if self.counts["bets"] else None

    @property
    def average_bet(self) -> Decimal | None:
        bets = self.counts["bets"]
        return (self.amount("staked") / bets).quantize(CENT, ROUND_HALF_UP) if bets else None

    @property
    def pace(self) -> int | None:
        """Rounds an hour, idle time left out."""
        return round(3600 * self.counts["timed"] / self.counts["seconds"]) if self.counts["seconds"] else None

    @property
    def pace_for_boxes(self) -> int | None:
        """In percent of what is usual for the boxes that were in play."""
        return round(100 * self.counts["expected"] / self.counts["seconds"]) if self.counts["seconds"] else None


def summed(
    connection: Connection,
    by: Sequence[ColumnElement[Any]],
    span: Span,
    *only: ColumnElement[bool],
    names: Sequence[str] = FIGURES,
) -> list[tuple[Any, ...]]:
    """Each row has the values of `by`, and then their `Figures`."""
    within = tallies.c.quarter.between(span.start // QUARTER, (span.end - 1) // QUARTER)
    query = select(*by, tallies.c.currency, *(func.sum(tallies.c[name]) for name in names)).where(within, *only)
    query = query.where(tallies.c.rounds > 0)  # a round that is filed again may leave an empty row behind
    rows = connection.execute(query.group_by(*by, tallies.c.currency))
    return [(*row[: len(by)], Figures.of(row.currency, row[len(by) + 1 :], names)) for row in rows]


@lru_cache(maxsize=4096)
def natural(name: str) -> str:
    """Sorts BJ-2 before BJ-10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), name.casefold())
