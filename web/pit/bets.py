"""The feed as a spreadsheet, with a row for each bet. Its columns are named as the feed's fields are."""

from collections.abc import Iterable, Iterator

from kiosk.accounts.calendar import Calendar
from kiosk.pit.queries.feed import FeedLine, as_json

_OF_ROUND = ("cursor", "table", "round", "revision", "time", "gaming_day", "dealer", "outcome", "currency")
_OF_BET = ("who", "bet", "stake", "net", "late", "changed", "player")


def bet_rows(lines: Iterable[FeedLine], calendar: Calendar) -> Iterator[Iterable[object]]:
    yield *_OF_ROUND, *_OF_BET
    for line in lines:
        told = as_json(line, calendar)
        for bet, fields in zip(line.bets, told.get("bets", ()), strict=True):
            fields |= {"stake": bet.stake, "net": bet.net, "late": int(bet.late), "changed": int(bet.changed)}
            yield *(told[name] for name in _OF_ROUND), *(fields[name] for name in _OF_BET)
