"""From a card's last byte to the event at a client, beside a bare loop that only does the same write and send.

The table has every feature but the cameras, a pit server and a recorder.

python -m tests.benchmarks.latency [CARDS]
"""

import multiprocessing
import os
import socket
import sqlite3
import statistics
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, closing
from pathlib import Path

from hardware.simulated.shoe import bee_tek_bytes
from kiosk.simulation.dealer import Dealer
from kiosk.simulation.hands import Draw, Hands
from tests.support import Pty, Server, rules_with

PAUSE = 0.02  # between cards, so that each finds the machine at rest
SIDE_BETS = 'side_bets = ["perfect_pairs", "21+3"]'
FEATURES = "guard_stakes = true\napprove_over = 1000\ntable_card = true\nratings = true"


def time_card(shoe, card, events, arrived):
    head, _, _ = bee_tek_bytes(card).partition(b">")
    shoe.write(head)
    time.sleep(PAUSE)
    start = time.perf_counter()
    shoe.write(b">")
    size = next_event(events, arrived)
    return time.perf_counter() - start, size


def next_event(events, arrived):
    """Read until the end of an event that `arrived` accepts, and return its size."""
    data = b""
    while True:
        data += events.recv(1 << 20)
        at = arrived(data)
        if at >= 0 and b"\n\n" in data[at:]:
            return len(data)


def kiosk(folder, cards):
    with ExitStack() as stack:
        pit = stack.enter_context(closing(Server(folder / "pit", name=None))).start()
        recorder = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        threading.Thread(target=lambda: recorder.accept()[0].makefile("rb").read(), daemon=True).start()
        top = f'recorder = {{ port = "socket://127.0.0.1:{recorder.getsockname()[1]}" }}'
        server = Server(folder / "kiosk", settings=SIDE_BETS, top=top, table=FEATURES, pit=pit)
        stack.enter_context(closing(server)).start()
        server.call("/api/v1/tables/BJ-1/tray", '{"kind": "opener", "chips": {"25": 320}}', "pit")
        events = socket.create_connection(("127.0.0.1", server.port))
        events.sendall(
            f"GET /tables/BJ-1/events HTTP/1.0\r\nAuthorization: Bearer {server.tokens['dealer']}\r\n\r\n".encode()
        )
        hands, samples = Hands(Dealer(rules_with("france", SIDE_BETS), 1, range(1, 8), stray=0.1, crowd=0.3)), []
        for box in range(1, 8):
            server.key(f"PLAYER {box} {1000 + box}")
        while len(samples) < cards:
            for action in hands.round():
                if not isinstance(action, Draw):
                    server.key(action.text)
                    continue
                before = int(server.get()["state"].split(".")[1])
                samples.append(time_card(server.shoe, action.card, events, _later_than(before)))
        return samples


def _later_than(entry):
    def arrived(data):
        at = data.rfind(b'data-state="')
        state = data[at:].split(b'"')
        return at if at >= 0 and len(state) > 2 and int(state[1].split(b".")[1]) > entry else -1

    return arrived


def bare_loop(port, path, address, size):
    database = sqlite3.connect(path)
    database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE entries (body)")
    client = socket.create_connection(address)
    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    while True:
        if b">" in os.read(port, 100):
            with database:
                database.execute("INSERT INTO entries VALUES (?)", ["x" * 250])
            client.sendall(b"x" * size + b"\n\n")


def bare(folder, cards, size):
    shoe, listener = Pty(folder / "tty"), socket.create_server(("127.0.0.1", 0))
    arguments = (shoe.slave, folder / "bare.sqlite3", listener.getsockname(), size)
    process = multiprocessing.get_context("fork").Process(target=bare_loop, args=arguments, daemon=True)
    process.start()
    events, _ = listener.accept()
    samples = [time_card(shoe, "AS", events, lambda data: 0) for _ in range(cards)]
    process.kill()
    return samples


def main(cards):
    with tempfile.TemporaryDirectory(dir=Path.cwd()) as folder:  # on a real disk, which /tmp may not be
        ours = kiosk(Path(folder), cards)
        size = int(statistics.median(size for _, size in ours))
        for name, samples in [("kiosk", ours), ("bare loop", bare(Path(folder), len(ours), size))]:
            cuts = statistics.quantiles([1000 * seconds for seconds, _ in samples], n=100)
            figures = f"median {cuts[49]:.1f} ms, p90 {cuts[89]:.1f} ms, p99 {cuts[98]:.1f} ms"
            print(f"{name:9}: {figures} ({len(samples)} cards, {size} bytes each)")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1500)
