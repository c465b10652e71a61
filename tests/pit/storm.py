"""Real kiosks dealing flat out into real pit servers, while all of them are killed at random."""

import http.client
import itertools
import json
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from decimal import Decimal

from sqlalchemy import func, select

from kiosk.formats.rules_file import preset
from kiosk.game.settlement import results
from kiosk.journal.journal import Journal
from kiosk.pit.audit import verify
from kiosk.pit.schema import alerts, rounds, tallies
from kiosk.simulation.dealer import Dealer
from tests.support import Server, eventually, free_port


def deal(kiosk, seed, stop):
    """Each bettor's net in every round that was dealt. A request is repeated until it is answered."""
    dealer, nets = Dealer(preset("france"), seed, (1, 4), crowd=0.2), []
    while not stop.is_set():
        moves = list(map(str, dealer.round()))
        for half, script in enumerate((moves[:3], moves[3:])):
            once = {"Idempotency-Key": f"{len(nets)}.{half}"}
            while True:
                try:
                    status, body = kiosk.call(f"/api/v1/tables/{kiosk.name}/moves", "\n".join(script), headers=once)
                    break
                except (OSError, http.client.HTTPException, ValueError):
                    time.sleep(0.1)
            assert status == 200, body
        nets.append(sum(result.net for result in results(dealer.game.last).values()))
        time.sleep(0.03)
    return nets


def follow(servers, stop):
    """The feed, as a program reads it that keeps only its last cursor and asks whichever server answers."""
    told, turns = [], itertools.cycle(servers)
    while True:
        server, last = next(turns), stop.is_set()
        try:
            page = server.fetch(f"/api/v1/feed?limit=20&after={told[-1]['cursor'] if told else ''}")
        except (OSError, http.client.HTTPException):
            page, last = "", False
        told += map(json.loads, page.splitlines())
        if last and not page:
            return told
        time.sleep(0 if page else 0.05)


def storm(folder, database=None, kiosks=3, kills=4, seed=0):
    """Returns how many rounds were dealt, having checked that the pit and the feeds have each exactly once."""
    dice, stop = random.Random(seed), threading.Event()
    with ExitStack() as stack:

        def server(place, **options):
            return stack.enter_context(closing(Server(folder / place, **options))).start()

        dead = f'recorder = {{ port = "socket://127.0.0.1:{free_port()}" }}\n'
        top = dead + (f'database = "{database}"' if database else "")
        pits = [server(f"pit-{number}", name=None, top=top) for number in range(2 if database else 1)]
        tables = [server(f"T{n}", name=f"T{n}", shoe=False, top=dead, pit=pits[n % len(pits)]) for n in range(kiosks)]
        readers, filed = stack.enter_context(ThreadPoolExecutor(2)), threading.Event()
        stack.callback(filed.set)
        at_pit, at_kiosk = (readers.submit(follow, servers, filed) for servers in (pits, tables[:1]))
        with ThreadPoolExecutor(kiosks) as pool:
            dealing = [pool.submit(deal, table, seed + number, stop) for number, table in enumerate(tables)]
            try:
                for kill in range(kills):
                    time.sleep(dice.uniform(0.3, 1.5))
                    victim = dice.choice(tables if kill % 2 else pits)
                    victim.kill()
                    victim.start()
            finally:
                stop.set()
        for table, nets in zip(tables, dealing, strict=True):
            _check(pits[0], table, nets.result())
        filed.set()
        for told, count in ((at_pit.result(), kiosks), (at_kiosk.result(), 1)):
            for table, nets in zip(tables[:count], dealing, strict=False):
                own = [line for line in told if (line["type"], line["table"]) == ("round", table.name)]
                fed = [(line["round"], sum(Decimal(bet["net"]) for bet in line["bets"])) for line in own]
                assert fed == list(enumerate(nets.result(), 1))
        with pits[0].database.reading() as connection:
            assert connection.scalars(select(alerts.c.text).where(alerts.c.code.in_(["chain", "restored"]))).all() == []
        return sum(len(nets.result()) for nets in dealing)


def _check(pit, table, nets):
    there, here, name = Journal(pit.database), Journal(table.database), table.name
    eventually(lambda: there.latest(name) == here.latest(name), 120)
    assert list(there.read(name)) == list(here.read(name))
    assert verify(there, name).problems == []
    with pit.database.reading() as connection:
        filed = connection.execute(select(rounds.c.number, rounds.c.win).filter_by(table_name=name)).all()
        sums = select(func.sum(tallies.c.rounds), func.sum(tallies.c.win)).filter_by(table_name=name)
        assert sorted((number, Decimal(-win) / 100) for number, win in filed) == list(enumerate(nets, 1))
        assert tuple(connection.execute(sums).one()) == (len(nets), -100 * sum(nets))
