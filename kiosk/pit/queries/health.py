"""How each table stands, for a monitor."""

from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, select

from kiosk.pit.projections import alerts
from kiosk.pit.projections.projector import left_out
from kiosk.pit.schema import tables
from kiosk.pit.sync.messages import Glance

_T = tables.c


class Vitals(NamedTuple):
    heard: int
    entries: int
    glance: Glance | None
    alerts: int
    unread: int


def vitals(connection: Connection) -> dict[str, Vitals]:
    waiting, unread = alerts.counts(connection), left_out(connection)
    return {
        name: Vitals(
            heard,
            seq,
            msgspec.json.decode(glance, type=Glance) if glance else None,
            waiting.get(name, (0, 0))[0],
            unread.get(name, 0),
        )
        for name, heard, seq, glance in connection.execute(select(_T.name, _T.heard, _T.seq, _T.glance))
    }
