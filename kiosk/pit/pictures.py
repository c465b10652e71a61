"""A round's pictures. They stay on the kiosk until someone recalls the round; the pit then keeps them for good."""

from pathlib import Path

from sqlalchemy import Connection, insert, select, update

from kiosk.pit import orders, schema
from kiosk.pit.messages import MOST_PICTURES, Order, Picture
from kiosk.pit.schema import pictures

_P, _O = pictures.c, schema.orders.c


def ask(connection: Connection, table: str, round: int, entry: str, by: str) -> None:
    """Once for each revision of a round, whose entry's hash names the order."""
    if not connection.scalar(select(_O.id).where(_O.table_name == table, _O.name == entry)):
        orders.give(connection, table, Order(entry, by, pictures=round))


def gather(album: Path, round: int) -> list[Picture]:
    """At the kiosk. If they are too many, the latest count most."""
    found, room = [], MOST_PICTURES
    for path in sorted(album.glob(f"{round:08}-*.jpg"), reverse=True):
        try:
            jpeg = path.read_bytes()
        except OSError:  # it has just made room for another
            continue
        if len(jpeg) <= room:
            found.append(Picture(path.name, jpeg))
            room -= len(jpeg)
    return found


def keep(connection: Connection, table: str, order: str, sent: list[Picture]) -> None:
    asked = update(schema.orders).where(_O.table_name == table, _O.name == order, _O.done.is_(None))
    for picture in sent if connection.execute(asked.values(done=0)).rowcount else ():
        if not connection.scalar(select(_P.name).where(_P.table_name == table, _P.name == picture.name)):
            connection.execute(insert(pictures), {"table_name": table, "name": picture.name, "jpeg": picture.jpeg})


def awaited(connection: Connection, table: str, entry: str) -> bool:
    return any(order.name == entry for order in orders.waiting(connection, table))


def names(connection: Connection, table: str, round: int) -> list[str]:
    return sorted(connection.scalars(select(_P.name).where(_P.table_name == table, _P.name.like(f"{round:08}-%"))))


def jpeg(connection: Connection, table: str, name: str) -> bytes | None:
    found: bytes | None = connection.scalar(select(_P.jpeg).where(_P.table_name == table, _P.name == name))
    return found
