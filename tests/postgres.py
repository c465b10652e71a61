"""A real PostgreSQL server of the tests' own, on loopback."""

import itertools
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.support import free_port


def programs():
    """On the PATH, or where Debian keeps them."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    assert found, "PostgreSQL is not installed: `make test` installs it"
    return Path(found).resolve().parent


class Postgres:
    def __init__(self, folder, durable):
        self._folder, self._port, self._numbers = folder, free_port(), itertools.count()
        self._user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        self._options = f"-p {self._port} -h 127.0.0.1 -k {folder}" + ("" if durable else " -F")
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "--no-sync", "--auth=trust", "--username=pit", "--encoding=UTF8", "--locale=C")

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log", self._folder / "log", "-o", self._options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def create(self):
        """The URL of a new, empty database."""
        name, url = f"floor_{next(self._numbers)}", f"postgresql://pit@127.0.0.1:{self._port}/"
        with psycopg.connect(url + "postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return url + name

    def _run(self, program, *arguments):
        command = [programs() / program, "-D", self._folder / "data", *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def running_postgres(durable=False):
    with tempfile.TemporaryDirectory(prefix="postgres-") as folder:
        server = Postgres(Path(folder), durable)
        server.start()
        try:
            yield server
        finally:
            server.stop()
