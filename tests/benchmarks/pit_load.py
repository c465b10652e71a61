"""From a round's end at a table to the floor page in Chromium: python -m tests.benchmarks.pit_load --help

Real kiosks would starve the pit on one machine, so each table plays back a real one's reports over HTTP, timed as
`kiosk.site.forward` times them: a moment after each card or key, and on the beat when nothing happens.
"""

import asyncio
import gc
import multiprocessing
import random
import statistics
import tempfile
import time
from bisect import bisect_right
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path

import click
import psutil
from playwright.sync_api import sync_playwright

from kiosk.site import BEAT, GATHER
from tests.benchmarks.playback import Playback, record
from tests.browser.conftest import launch
from tests.postgres import running_postgres
from tests.support import Server

ROUND = 60  # seconds
WARM_UP = 25  # in which the tables start, one after another
BOXES = (1, 2, 2, 3, 3, 4, 6)

WATCH = """() => {
  window.shown = [];
  new MutationObserver((changes) => changes.forEach(({ target: tile }) => {
    if (tile.dataset.at) shown.push([tile.dataset.table, tile.dataset.at, Date.now() / 1000]);
  })).observe(document.getElementById("live"), { attributeFilter: ["data-at"], subtree: true });
}"""


class Line:
    """It keeps its connection for as long as the pit lets it, as a kiosk does."""

    def __init__(self, name, port, token):
        self._port, self._streams = port, None
        self._head = f"POST /api/v1/tables/{name}/journal HTTP/1.1\r\nHost: pit\r\nAuthorization: Bearer {token}\r\n"

    async def send(self, report):
        reader, writer = self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
        writer.write(f"{self._head}Content-Length: {len(report)}\r\n\r\n".encode() + report)
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        answer = await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
        assert answer.startswith(b'{"taken":true'), answer
        if b"connection: close" in head:
            self._streams = writer.close()


async def play(table, line, start, end, found):
    dice = random.Random(table.name)
    began = start - WARM_UP - ROUND * dice.random()
    dues = [began + ROUND * step.at for step in table.steps]
    await asyncio.sleep(dice.uniform(0, WARM_UP - 10))
    while (now := time.time()) < end + 5:
        await line.send(table.report(bisect_right(dues, now)))
        found["reports"] += start <= now < end
        await asyncio.sleep(min(BEAT, max(0, dues[table.sent] - time.time())) + GATHER)
    for due, (_, report) in zip(dues, table.steps, strict=True):
        if start <= due < end:
            found["entries"] += len(report.entries)
            found["rounds"] += [(table.name, each.round, due) for each in report.entries if each.kind == "round"]


def run_tables(lines, seconds, pipe):
    recordings = [record(boxes, (seconds + WARM_UP) // ROUND + 4, seed) for seed, boxes in enumerate(BOXES)]
    found, start = {"reports": 0, "entries": 0, "rounds": []}, time.time() + WARM_UP

    async def floor():
        tables = [Playback(line[0], recordings[at % len(BOXES)]) for at, line in enumerate(lines)]
        pairs = zip(tables, lines, strict=True)
        await asyncio.gather(*(play(table, Line(*line), start, start + seconds, found) for table, line in pairs))

    gc.freeze()
    pipe.send(start)
    asyncio.run(floor())
    pipe.send(found)


def cpu_seconds(pits, tables):
    used = Counter()
    for process in psutil.process_iter(["name", "cpu_times"]):
        name, times = process.info["name"], process.info["cpu_times"]
        part = "pit" if process.pid in pits else "tables" if process.pid == tables else name[:5]
        used[{"postg": "PostgreSQL", "chrom": "Chromium"}.get(part, part)] += times.user + times.system
    return Counter({part: used[part] for part in ("pit", "PostgreSQL", "Chromium", "tables")})


def measure(browser, database, count, servers, seconds):
    """Returns whether the rate is held. A round that never showed counts as a minute."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        top = f'database = "{database}"' if database else ""
        pits = [
            stack.enter_context(closing(Server(Path(folder, str(at)), name=None, top=top))) for at in range(servers)
        ]
        names, spawn = [f"T{number}" for number in range(count)], multiprocessing.get_context("spawn")
        lines = [(name, pits[at % servers].port, pits[0].issuer.issue("table", name)) for at, name in enumerate(names)]
        mine, theirs = spawn.Pipe()
        pids = [pit.start().process.pid for pit in pits]
        (tables := spawn.Process(target=run_tables, args=(lines, seconds, theirs), daemon=True)).start()
        theirs.close()
        start, context = mine.recv(), stack.enter_context(browser.new_context())
        context.request.post(f"{pits[0].url}/sign-in", data={"code": pits[0].tokens["pit"]}, headers={"X-Kiosk": "1"})
        page = context.new_page()
        time.sleep(max(0, start - 8 - time.time()))
        page.goto(f"{pits[0].url}/pit")
        page.evaluate(WATCH)
        time.sleep(max(0, start - time.time()))
        before = cpu_seconds(pids, tables.pid)
        time.sleep(max(0, start + seconds - time.time()))
        used, found, shown = cpu_seconds(pids, tables.pid) - before, mine.recv(), {name: [] for name in names}
        for name, at, when in page.evaluate("shown"):
            shown[name].append((int(at.split(".")[0]), when))
    delays = [next((at - due for now, at in shown[name] if now > round), 60) for name, round, due in found["rounds"]]
    p99 = statistics.quantiles(delays, n=100, method="inclusive")[98]
    cores = ", ".join(f"{part} {each / seconds:.2f}" for part, each in used.items())
    rates = f"{found['reports'] / seconds:.0f} reports and {found['entries'] / seconds:.0f} entries a second"
    print(f"{count} tables: {len(delays)} rounds, median {statistics.median(delays):.2f} s, p99 {p99:.2f} s", end="; ")
    print(f"{rates}; cores: {cores}", flush=True)
    return p99 < 1


@click.command()
@click.argument("tables", nargs=-1, type=int)
@click.option("--servers", default=1, show_default=True, help="Pit processes.")
@click.option("--seconds", default=120, show_default=True)
@click.option("--sqlite", is_flag=True, help="In place of PostgreSQL.")
def main(tables, servers, seconds, sqlite):
    """Each number of TABLES in turn, until one is not held."""
    with sync_playwright() as playwright, running_postgres(durable=True) as postgres:
        browser = launch(playwright)
        for count in tables or range(500, 3001, 250):
            if not measure(browser, None if sqlite else postgres.create(), count, servers, seconds):
                break


if __name__ == "__main__":
    main()
