"""Every table at a glance. All the pages of a server share one look at the database."""

import threading
import time
from functools import lru_cache
from typing import NamedTuple

import msgspec
from sqlalchemy import select

from kiosk.accounts.calendar import Calendar, Span
from kiosk.phrase import say
from kiosk.pit import notes
from kiosk.pit.projections import alerts
from kiosk.pit.projections.alerts import Alert
from kiosk.pit.projections.figures import Figures, natural, summed
from kiosk.pit.projections.projector import left_out
from kiosk.pit.schema import tables, tallies
from kiosk.pit.sync import kiosks, orders
from kiosk.pit.sync.messages import Glance, Live
from kiosk.pit.sync.pit import UNHEARD, Pit

POLL = 0.2  # seconds
STALE = 8  # seconds after which what a table last said is no longer shown as live
RETIRED = 7 * 86_400  # and after which it leaves the floor page
MOST_ALERTS = 50  # shown at once
_SUMS_EVERY = 3  # seconds

_T = tables.c
_TILES = select(_T.name, _T.heard, _T.missed, _T.glance, kiosks.OLD_LIST)
_glance = lru_cache(maxsize=8192)(msgspec.json.Decoder(Glance).decode)  # most tiles are as they were a moment ago


class Tile(NamedTuple):
    name: str
    glance: Glance | None
    silence: int  # seconds, in whole minutes after the first; 0 while it is heard regularly
    today: tuple[Figures, ...]  # one for each currency
    pace: int | None  # in the last hour
    alerts: int
    calls: int
    unread: int  # entries
    old_list: bool  # of people, at its kiosk


class Overview(NamedTuple):
    tiles: list[Tile]
    alerts: list[Alert]
    waiting: int  # alerts, shown or not
    minute: int  # so that waiting times move on


class Watched(NamedTuple):
    live: Live | None  # None if the table has not said, or says it in a later release's way
    silence: int
    door: kiosks.Door | None = None
    ordered: bool = False  # a change of rules is on its way


class FloorWatch:
    def __init__(self, pit: Pit, calendar: Calendar) -> None:
        self._pit, self._calendar = pit, calendar
        self._turn = threading.Lock()
        self._overview = Overview([], [], 0, 0)
        self._looked = self._summed = float("-inf")
        self._today: dict[str, tuple[Figures, ...]] = {}
        self._pace: dict[str, int | None] = {}
        self._unread: dict[str, int] = {}

    def overview(self, *, fresh: bool = False) -> Overview:
        """The same object for as long as nothing has changed."""
        with self._turn:
            if fresh or time.monotonic() - self._looked >= POLL / 2:
                self._summed = float("-inf") if fresh else self._summed
                latest, self._looked = self._look(), time.monotonic()
                self._overview = self._overview if latest == self._overview else latest
            return self._overview

    def watched(self, table: str) -> Watched | None:
        with self._pit.database.reading() as connection:
            row = connection.execute(select(_T.heard, _T.missed, _T.live).where(_T.name == table)).first()
            door = kiosks.door(connection, table)
            ordered = any(order.settings for order in orders.waiting(connection, table))
        if row is None:
            return None
        try:
            live = msgspec.json.decode(row.live or "", type=Live)
        except (msgspec.MsgspecError, RecursionError):
            live = None
        return Watched(live, _silence(self._pit.now() - row.heard, row.missed), door, ordered)

    def acknowledge(self, numbers: list[int], by: str) -> None:
        with notes.noting(self._pit.database, by, self._pit.clock) as notebook:
            answered = alerts.acknowledge(notebook.connection, numbers, by, self._pit.now())
            kiosks.pass_on(notebook.connection, answered, by)
            for alert in answered:
                notebook.note("acknowledge", say("Acknowledged at {table}:", table=alert.table), alert.text)

    def _look(self) -> Overview:
        now = self._pit.now()
        with self._pit.database.reading() as connection:
            rows = connection.execute(_TILES).all()
            counts, shown = alerts.counts(connection), alerts.waiting(connection, MOST_ALERTS)
            if time.monotonic() - self._summed >= _SUMS_EVERY:
                day = self._calendar.span(self._calendar.day_of(now / 1000))
                self._today, self._summed = {}, time.monotonic()
                for table, figures in summed(
                    connection, [tallies.c.table_name], day, names=("win", "bets", "unrecorded")
                ):
                    self._today[table] = (*self._today.get(table, ()), figures)
                hour = summed(
                    connection, [tallies.c.table_name], Span(now // 1000 - 3600, day.end), names=("timed", "seconds")
                )
                self._pace = {table: figures.pace for table, figures in hour}
                self._unread = left_out(connection)
        tiles = [
            Tile(
                name,
                _glance(glance) if glance else None,
                _silence(now - heard, missed),
                self._today.get(name, ()),
                self._pace.get(name),
                *counts.get(name, (0, 0)),
                self._unread.get(name, 0),
                bool(old_list),
            )
            for name, heard, missed, glance, old_list in rows
            if now - heard < RETIRED * 1000 or name in counts
        ]
        tiles.sort(key=lambda tile: natural(tile.name))
        return Overview(tiles, shown, sum(count for count, _ in counts.values()), now // 60_000)


def _silence(milliseconds: int, missed: bool) -> int:
    seconds = abs(milliseconds) // 1000  # if the clock was set back, a table that is alive is soon heard again
    seconds = max(seconds, UNHEARD) if missed else seconds
    return 0 if seconds < STALE else seconds if seconds < 60 else seconds // 60 * 60
