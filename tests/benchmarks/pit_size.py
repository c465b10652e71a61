"""A round's room at a pit, and its pages with a million stored: python -m tests.benchmarks.pit_size [ROUNDS]

Room is measured on rounds that arrive card by card. Dealing a million would take hours, so for the pages those are
copied, over a month at a hundred tables, each with three table cards a day.
"""

import statistics
import sys
import tempfile
import time
from contextlib import closing
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from sqlalchemy import func, insert, select

from kiosk.clock import millis
from kiosk.journal.schema import entries
from kiosk.pit.projections.filing import ITS_ENTRY
from kiosk.pit.schema import CARD_FIGURES, FIGURES, cards, rated, rounds, tables, tallies
from tests.benchmarks.playback import Playback, record
from tests.pit.support import Floor
from tests.postgres import running_postgres
from tests.support import Server

TABLES, DAYS, HOUR = 100, 31, 3_600_000
START = millis(datetime(2030, 1, 1, 6, tzinfo=UTC))
MONTH = "first=2030-01-01&last=2030-01-31"
PAGES = {
    "recall": ["rounds", "rounds?table=T0&until=2030-01-09T12:00", "rounds?dealer=Dealer+7&box=2", "rounds/500"],
    "recall that finds nothing": ["rounds?box=7", "rounds?alert=void", "rounds?table=T0&dealer=Nobody"],
    "a day's report": [f"reports?first=2030-01-09&by={by}" for by in ("shift", "table", "dealer")],
    "a month's report": [
        *(f"reports?{MONTH}&by={by}" for by in ("hour", "shift", "day", "table", "dealer")),
        f"reports/report.csv?{MONTH}",
    ],
    "a month's charts": [f"reports/charts?{MONTH}"],
    "a month's table cards": [f"cards?{MONTH}&by={by}" for by in ("card", "shift", "month")],
    "a month's ratings": [f"players?{MONTH}", f"players?{MONTH}&player=1007"],
}


def by_itself(database, statement):
    with database.reading() as connection:
        connection.exec_driver_sql("COMMIT")
        found = connection.exec_driver_sql(statement)
        return found.scalar() if found.returns_rows else None


def room(place, steps):
    """Bytes a round, with every index, from the growth of the whole database."""
    floor, playing, sizes = Floor(place), [Playback(f"T{number}", steps) for number in range(20)], {}
    size = "4096 * page_count FROM pragma_page_count"
    if floor.database.shared:  # but for the tables' own rows, whose room comes and goes with each vacuum
        size = "sum(pg_total_relation_size(relid))::float FROM pg_stat_user_tables WHERE relname <> 'pit_tables'"
    for upto, step in enumerate(steps, 1):
        floor.pit.receive_together({table.name: table.report(upto) for table in playing})
        for number in [entry.round for entry in step.report.entries if entry.kind == "round"]:
            if floor.database.shared and number % 10 == 0:  # as autovacuum does
                by_itself(floor.database, "VACUUM")
            sizes[number] = by_itself(floor.database, f"SELECT {size}")
    return floor, (sizes[max(sizes)] - sizes[50]) / (max(sizes) - 50) / len(playing)


def originals(floor):
    with floor.database.reading() as connection:
        own = rounds.c.table_name == "T0"
        filed = connection.execute(select(rounds).where(own).order_by(rounds.c.hash)).all()
        held = connection.execute(select(entries).join(rounds, ITS_ENTRY).where(own).order_by(rounds.c.hash)).all()
        return [(entry._asdict(), row._asdict()) for entry, row in zip(held, filed, strict=True)]


def copies(source, total):
    """Each table deals a round a minute for part of each day. A player is rated in one round in three."""
    daily = -(-total // TABLES // DAYS)
    for id in range(1, total + 1):
        number, index = divmod(id - 1, TABLES)
        at = START + number // daily * 24 * HOUR + index % 16 * HOUR + number % daily * 60_000
        (entry, row), same = source[id % len(source)], {"id": id, "table_name": f"T{index}"}
        bet = id, "1a", "main", str(1000 + (index + number // 60 * 7) % 2000), at, 60, 1, 2500, -2500
        yield (
            tuple((entry | same | {"seq": 100 * (number + 1), "round": number + 1}).values()),
            tuple(
                (
                    row | same | {"number": number + 1, "time": at, "dealer": f"Dealer {(index + number // 40) % 250}"}
                ).values()
            ),
            bet if id % 3 == 0 else None,
        )


def put(database, connection, table, rows):
    cursor, columns = connection.connection.cursor(), ", ".join(f'"{column.name}"' for column in table.c)
    if database.shared:
        with cursor.copy(f"COPY {table.name} ({columns}) FROM STDIN") as copy:
            for row in filter(None, rows):
                copy.write_row(row)
    else:
        cursor.execute("PRAGMA cache_size = -500000")
        cursor.executemany(
            f"INSERT INTO {table.name} ({columns}) VALUES (?{', ?' * (len(table.c) - 1)})", filter(None, rows)
        )


def fill(database, source, total):
    stream = copies(source, total)
    while batch := list(islice(stream, 100_000)):
        with database.writing() as connection:
            for table, rows in zip((entries, rounds, rated), zip(*batch, strict=True), strict=True):
                put(database, connection, table, rows)
    with database.writing() as connection:
        place = (rounds.c.time // 900_000).label("quarter"), *rounds.c["table_name", "dealer", "person", "currency"]
        sums = select(*place, *(func.sum(rounds.c[name]) for name in FIGURES)).group_by(*place)
        connection.execute(insert(tallies).from_select(list(tallies.c), sums))
        for name in (f"T{index}" for index in range(TABLES)):
            heard = {"name": name, "seq": 0, "hash": "", "heard": START, "missed": True, "memo": "{}"}
            connection.execute(insert(tables), heard)
            times = [(START + 8 * HOUR * shift, START + 8 * HOUR * (shift + 1)) for shift in range(3 * DAYS)]
            money = "EUR", "[]", True, False, False, *[500_000] * len(CARD_FIGURES)
            put(
                database,
                connection,
                cards,
                [(name, at + 1, a, b, (a + b) // 2, 1, 1, *money) for at, (a, b) in enumerate(times)],
            )
        if database.shared:
            connection.exec_driver_sql(f"SELECT setval('entries_id_seq', {total})")
    if database.shared:  # as autovacuum does within a minute
        by_itself(database, "VACUUM ANALYZE pit_rounds, pit_tallies, pit_rated, pit_cards")
        by_itself(database, "ANALYZE entries")


def timed(server, path):
    def once():
        start = time.perf_counter()
        server.fetch(f"/pit/{path}")
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(3))


def main(total=1_000_000):
    recordings = {boxes: record(boxes, 150) for boxes in (7, 3)}
    with tempfile.TemporaryDirectory() as scratch, running_postgres() as postgres:
        for label, create in (("SQLite", lambda: Path(tempfile.mkdtemp(dir=scratch))), ("PostgreSQL", postgres.create)):
            for boxes, steps in recordings.items():
                floor, size = room(create(), steps)
                print(f"{label}: {size:,.0f} bytes for a round of {boxes} boxes", flush=True)
            place = create()
            top = 'timezone = "UTC"\n' + (f'database = "{place}"' if floor.database.shared else "")
            with closing(Server(Path(scratch, label), name=None, top=top)) as server:
                fill(server.database, originals(floor), total)
                server.start()
                for kind, paths in PAGES.items():
                    seconds, path = max((timed(server, path), path) for path in paths)
                    print(f"{label}, {total:,} rounds: {kind} {1000 * seconds:.0f} ms ({path})", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
