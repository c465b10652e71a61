"""A line of text for each event of the feed, to a video recorder that shows it over the picture."""

import logging
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from decimal import Decimal

from hardware.shoes.port import explain, open_port
from kiosk.accounts.calendar import Calendar
from kiosk.clock import millis, utc_now
from kiosk.formats.config import RecorderConfig
from kiosk.game.hand import BANK, Hand
from kiosk.game.script import box_of
from kiosk.journal.database import Database
from kiosk.journal.record import Record
from kiosk.phrase import short_amount
from kiosk.pit.projections.feed import last_cursor
from kiosk.pit.queries import feed
from kiosk.pit.queries.feed import FeedLine

WIDTH = 39  # characters
# Seconds.
LATE = 30  # after which a line gives its time, since the picture under it is no longer its own
KEPT = 600  # for which lines wait for a recorder that is away. More would hold the live ones up
_POLL, _RETRY = 0.2, 2

log = logging.getLogger(__name__)


class Recorder:
    """It reads the feed like any other program, so nothing waits for it."""

    def __init__(self, config: RecorderConfig, database: Database, calendar: Calendar) -> None:
        self._config, self._database, self._calendar = config, database, calendar
        self.online: bool | None = None
        with database.reading() as connection:
            self._after = last_cursor(connection)

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            try:
                self._send(stop)
            except Exception as error:  # as with a shoe, a pulled cable's errors share no narrower base
                if self.online is not False:
                    log.warning("%s: no text to the recorder: %s", self._config.port, explain(error))
                self.online = False
                stop.wait(_RETRY)

    def _send(self, stop: threading.Event) -> None:
        with closing(open_port(self._config.port, self._config.baud)) as port:
            self.online = True
            while not stop.is_set():
                port.read(port.in_waiting)  # which finds a peer that has hung up, before a line is lost on it
                with self._database.reading() as connection:
                    lines = feed.page(connection, max(self._after, millis(utc_now()) - 1000 * KEPT), 100)
                for line in lines:
                    if not self._config.tables or line.table in self._config.tables:
                        for text in overlay(line, self._calendar, millis(utc_now())):
                            port.write(text.encode() + b"\r\n")
                    self._after = line.cursor
                stop.wait(0 if lines else _POLL)


def overlay(line: FeedLine, calendar: Calendar, now: int) -> Iterator[str]:
    """As in `BJ-1 R412 B3 AH KS BJ PAY 37.50`. Where a line would be too long, a hand has only its total."""
    told = line.told
    when = f"@{calendar.local(line.time / 1000):%H:%M}" if abs(now - line.time) > 1000 * LATE else ""
    if isinstance(told, Record):
        round, ways = f"R{told.number}" + f".{told.revision}" * (told.revision > 1), _round(told)
    else:
        round, ways = f"R{told.round}" if told.round else "", iter([[f"ALERT {told.code.upper()}"]])
    for texts in ways:
        whole = [_ascii(" ".join(filter(None, [line.table, round, text, when]))) for text in texts]
        # Last of all the table's name gives way, from its start: names differ most at their ends.
        yield next((text for text in whole if len(text) <= WIDTH), whole[-1][-WIDTH:])


def _round(record: Record) -> Iterator[list[str]]:
    """For each line, the ways to write it, from the longest."""
    if record.outcome in ("void", "not_followed"):
        yield [record.outcome.upper().replace("_", " ")]
        return
    round = record.replay()
    yield [f"BANK {hands}" for hands in _hands(round.hands_of(BANK))]
    for who in sorted(round.bettors):
        start, result = f"B{who.removesuffix('a')}", _result(record.due(who))
        yield [" ".join(filter(None, [start, hands, result])) for hands in [*_hands(round.hands_of(box_of(who))), ""]]


def _hands(hands: list[Hand]) -> list[str]:
    totals = ["BJ" if hand.blackjack else "BUST" if hand.bust else str(hand.total) for hand in hands]
    in_full = [" ".join([*hand.cards, total]) for hand, total in zip(hands, totals, strict=True)]
    return ["/".join(in_full), "/".join(totals)]


def _result(net: Decimal | None) -> str:
    if not net:
        return "" if net is None else "PUSH"
    return f"{'PAY' if net > 0 else 'TAKE'} {short_amount(abs(net))}"


def _ascii(text: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFKD", text) if " " <= each <= "~")
