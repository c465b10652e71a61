"""A pit and a kiosk of earlier commits deal, and are upgraded in turn: python -m tests.benchmarks.upgrade [COMMIT...]

All that they start from is made by the earlier release itself, which runs from git's history in this environment.
"""

import json
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.postgres import running_postgres
from tests.support import Server, eventually, free_port

ROOT = Path(__file__).parents[2]
ROUND = "bet 1 10;bet 2;card TS 9C 6H 9D 9H;stand;stand;card KC 8C;paid 1 15"
LAYOUT = ROOT / "tests/following/casino/layout.toml"


class Released(Server):
    """A folder, and whichever release runs it."""

    def __init__(self, folder, code, *options):
        self.code, self.config, self.name, self.process = code, folder / "kiosk.toml", "BJ-1", None
        self.url = f"http://127.0.0.1:{(port := free_port())}"
        folder.mkdir()
        self.config.write_text(f'listen = "127.0.0.1:{port}"\n' + "\n".join(options))
        self.tokens = {role: self.run("token", "--role", role) for role in ("dealer", "pit")}

    def _command(self, *arguments):
        start = sys.executable, "-c", "from web.cli import main; main()"
        return {"args": [*start, *arguments, "--config", self.config], "cwd": self.code, "text": True}

    def run(self, *arguments, typed=""):
        return subprocess.run(
            **self._command(*arguments), input=typed, stdout=subprocess.PIPE, check=True
        ).stdout.strip()

    def start(self, code=None):
        self.kill()
        self.code = code or self.code
        self.process = subprocess.Popen(**self._command("serve"), stderr=subprocess.DEVNULL)
        eventually(self._ready, 120)


def upgrade(folder, old, database):
    with ExitStack() as stack:
        pit = Released(folder / "pit", old, f'database = "{database}"' if database else "")
        pit.run("staff", "add", "--role", "pit", "Supervisor 1", typed="2222")
        table = f'[[table]]\nname = "BJ-1"\ncamera = {{ source = "none.mp4", layout = "{LAYOUT}" }}'
        token = pit.run("token", "--role", "table", "--table", "BJ-1")
        kiosk = Released(folder / "kiosk", old, table, f'[pit]\nurl = "{pit.url}"\ntoken = "{token}"')
        for server in (pit, kiosk):
            stack.callback(server.kill)
            server.start()
        for dealt, upgraded in enumerate((pit, kiosk, None), 1):
            kiosk.post(ROUND)
            eventually(lambda dealt=dealt: (pit.get("pit").get("last_round") or {}).get("round") == dealt)
            before = [server.run("export", "--table", "BJ-1") for server in (pit, kiosk)]
            if upgraded:
                upgraded.start(ROOT)
            assert [server.run("export", "--table", "BJ-1") for server in (pit, kiosk)] == before == before[:1] * 2
        for server in (pit, kiosk):
            fed = list(map(json.loads, server.fetch("/api/v1/feed", "pit").splitlines()))
            assert [(line["round"], line["paid"]) for line in fed if line["type"] == "round"] == [
                (number, {"1a": "15.00"}) for number in (1, 2, 3)
            ]
            assert [line["round"] for line in fed if line.get("code") == "mispay"] == [1, 2, 3]
            assert ",3,6," in server.fetch("/pit/reports/report.csv?by=day", "pit")
            assert server.call("/sign-in", '{"code": "1", "pin": "2222"}', None, {"X-Kiosk": "1"})[0] == 200
            server.run("verify", *["--require-pit"] * (server is kiosk))


def main(*commits):
    with running_postgres() as postgres:
        for commit in commits or ["22551e3"]:
            for name, create in (("SQLite", lambda: None), ("PostgreSQL", postgres.create)):
                with tempfile.TemporaryDirectory() as folder:
                    (old := Path(folder, "code")).mkdir()
                    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
                    subprocess.run(["tar", "-x"], input=archive, cwd=old, check=True)
                    upgrade(Path(folder), old, create())
                print(
                    f"{commit}, {name}: everything opened whole, and the old kiosk worked with the new pit", flush=True
                )


if __name__ == "__main__":
    main(*sys.argv[1:])
