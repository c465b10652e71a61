"""Every round reaches the pit exactly once, with pit and kiosks killed under load."""

import tempfile
from pathlib import Path

from tests.pit.storm import storm
from tests.postgres import running_postgres

KIOSKS, KILLS = 4, 40

with running_postgres(durable=True) as postgres:
    for name, database in (("SQLite", None), ("PostgreSQL, two servers", postgres.create())):
        with tempfile.TemporaryDirectory() as folder:
            rounds = storm(Path(folder), database, KIOSKS, KILLS, seed=1)
        print(f"{name}: {KILLS} kills, {rounds} rounds dealt at {KIOSKS} kiosks, each at the pit once", flush=True)
