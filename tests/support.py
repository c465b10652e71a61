"""Real parts for tests: a table on a real journal, a pseudo-terminal for a shoe, and a server in its own process."""

import json
import os
import pty
import socket
import subprocess
import sys
import tempfile
import time
import tty
import urllib.error
import urllib.request
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path

from hardware.shoes.driver import Reading
from hardware.simulated.shoe import bee_tek_bytes
from kiosk.formats.config import Policy, load_config
from kiosk.formats.replay import Settled, replay_lines
from kiosk.formats.rules_file import preset
from kiosk.game.script import parse_toml
from kiosk.journal.database import FILE, Database, make_folder
from kiosk.journal.journal import Journal
from kiosk.people.staff import Staff
from kiosk.people.tokens import Tokens
from kiosk.pit.queries.export import as_script, records
from kiosk.table.draft import Approval
from kiosk.table.table import Table
from kiosk.views.view import plain, view

CASES = Path(__file__).parent / "cases"
KIOSK = str(Path(sys.executable).with_name("kiosk"))
FLOOR = Approval("Supervisor", "a test")


def lines(script):
    return script.replace(";", "\n").splitlines()


def play(script):
    """The settled rounds of a script whose lines may be joined by semicolons."""
    return [event.json for event in replay_lines(lines(script), "script", Path()) if isinstance(event, Settled)]


def rules_with(name="france", settings=""):
    return preset(name).changed(parse_toml("\n".join(lines(settings))))


def eventually(probe, seconds=30):
    deadline, pause = time.monotonic() + seconds, 0.01
    while not (found := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause := min(0.25, 1.5 * pause))  # asking takes processor time from what is awaited
    return found


@cache
def _empty_journal():
    with tempfile.TemporaryDirectory() as folder:
        Database(Path(folder)).close()
        return Path(folder, FILE).read_bytes()


def migrated(place):
    """A new data folder gets a copy of an empty journal, which is quicker than running every migration again."""
    if isinstance(place, Path) and not (place / FILE).exists():
        make_folder(place)
        (place / FILE).write_bytes(_empty_journal())
    return place


class Clock:
    def __init__(self):
        self.now = datetime(2030, 1, 1, 20, tzinfo=UTC)

    def __call__(self):
        return self.now

    def pass_time(self, **span):
        self.now += timedelta(**span)


class Rig:
    """A table with a shoe, driven in this process."""

    def __init__(self, folder, rules="france", settings="", devices=("shoe",), clock=None, **policy):
        self.policy = Policy(**policy)
        self.journal = Journal(Database(migrated(folder)))
        self.rules, self.devices, self.clock = rules_with(rules, settings), devices, clock or Clock()
        self.restart()

    def restart(self):
        self.table = Table(
            "T", self.rules, self.journal, [(role, role) for role in self.devices], self.clock, self.policy
        )
        if "shoe" in self.devices:
            self.table.hear("shoe", Reading("online"))
        for camera in {"camera", "chips"} & set(self.devices):
            self.table.hear(camera, "")

    def do(self, steps, floor=None):
        """Steps such as `TS 6H, BANK, post stand`: cards leave the shoe, `post` posts, and the rest are keys."""
        for step in map(str.strip, steps.split(",")):
            if all(len(word) == 2 and word[1] in "SHDC" for word in step.split()):
                for card in step.split():
                    self.table.hear("shoe", Reading("card", card))
            else:
                reply = self.request(step, floor)
                assert reply.status == 200, (step, reply.body)
        return self

    def request(self, step, floor=None):
        if step.startswith("post "):
            return self.table.post(lines(step[5:]), "test", pit=True)
        return self.table.press(step, "test", approval=floor)

    def view(self, role="dealer"):
        return plain(view(self.table.state, role))

    @property
    def check(self):
        return " / ".join(self.view()["check"])

    @property
    def last(self):
        return self.view()["last_round"]

    @property
    def felt(self):
        seen = self.view()
        piles = {box["box"]: box["hands"] for box in seen["boxes"]} | {"bank": [seen["bank"]]}
        shown = {at: " | ".join(" ".join(c["card"] for c in hand["cards"]) for hand in p) for at, p in piles.items()}
        return {at: cards for at, cards in shown.items() if cards}

    def entry_of(self, face):
        return next(card.seq for card in self.table.state.follower.cards if card.face == face)

    def payout(self, who):
        return next((p for box in self.view()["boxes"] for p in box["payouts"] if p["who"] == who), None)

    def alerts(self):
        return [json.loads(entry.body)["code"] for entry in self.journal.read("T", "alert")]

    def exported(self):
        return play("\n".join(as_script(records(self.journal, "T"))))


class Pty:
    """A serial port with a test at the other end. `path` is a link, so that the cable can be put back."""

    def __init__(self, path):
        self.path = path
        self.plug()

    def plug(self):
        self.master, self.slave = pty.openpty()
        tty.setraw(self.slave)
        self.path.symlink_to(os.ttyname(self.slave))

    def unplug(self):
        if self.path.is_symlink():
            self.path.unlink()
            os.close(self.master)
            os.close(self.slave)

    def write(self, data):
        os.write(self.master, data)

    def draw(self, cards):
        self.write(b"".join(map(bee_tek_bytes, cards.split())))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    """`kiosk serve` with one table; or, with no `name`, a pit server. `pit` is one for the table to report to."""

    def __init__(self, folder, rules="france", settings="", shoe=True, top="", table="", name="BJ-1", pit=None):
        folder.mkdir(exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.name, self.shoe = name, Pty(folder / "tty") if shoe and name else None
        (folder / "rules.toml").write_text("\n".join([f'extends = "{rules}"', *lines(settings)]))
        self.config = folder / "kiosk.toml"
        self.config.write_text(
            f'listen = "127.0.0.1:{self.port}"\n{top}\n'
            + (f'[[table]]\nname = "{name}"\nrules = "rules.toml"\n' if name else "")
            + ('shoe = { driver = "bee-tek", port = "tty" }\n' if self.shoe else "")
            + table
            + (f'\n[pit]\nurl = "{pit.url}"\ntoken = "{pit.issuer.issue("table", name)}"\n' if pit else "")
        )
        config = load_config(self.config)
        self.database = Database(migrated(config.database or config.data))
        self.staff, self.issuer = Staff(self.database), Tokens(self.database)
        self.tokens = {role: self.issuer.issue(role) for role in ("dealer", "pit", "display", "surveillance")}
        self.process = None

    def start(self):
        self.process = subprocess.Popen([KIOSK, "serve", "--config", self.config])
        eventually(self._ready)
        return self

    def _ready(self):
        assert self.process.poll() is None, "the server has stopped"
        try:
            return self.call("/healthz", role=None)[0] == 200
        except OSError:
            return False

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def close(self):
        self.kill()
        self.database.close()
        if self.shoe:
            self.shoe.unplug()

    def _open(self, path, body, role, headers=()):
        headers = {"Content-Type": "text/plain", **dict(headers)}
        headers |= {"Authorization": f"Bearer {self.tokens[role]}"} if role else {}
        request = urllib.request.Request(self.url + path, body and body.encode(), headers)
        try:
            return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=30)
        except urllib.error.HTTPError as error:
            return error

    def call(self, path, body=None, role="dealer", headers=()):
        with self._open(path, body, role, headers) as response:
            return response.status, json.load(response)

    def fetch(self, path, role="surveillance"):
        with self._open(path, None, role) as response:
            assert response.status == 200, response.read()
            return response.read().decode()

    def get(self, role="dealer"):
        return self.call(f"/api/v1/tables/{self.name}", role=role)[1]

    def post(self, script, role="dealer"):
        status, body = self.call(f"/api/v1/tables/{self.name}/moves", "\n".join(lines(script)), role)
        assert status == 200, body

    def key(self, key):
        status, body = self.call(f"/api/v1/tables/{self.name}/keys", key)
        assert status == 200, body

    def draw(self, cards):
        """Returns once the table has them all."""
        for card in cards.split():
            before = self.get()["state"]
            self.shoe.draw(card)
            eventually(lambda before=before: self.get()["state"] != before)


def run_kiosk(*arguments, **options):
    return subprocess.run([KIOSK, *map(str, arguments)], capture_output=True, text=True, timeout=120, **options)
