"""The line from a kiosk to the pit, which is cut, loses answers, and finds either end restarted."""

from contextlib import suppress

import msgspec
from sqlalchemy import select

from kiosk.journal.journal import Journal
from kiosk.phrase import Refused
from kiosk.pit.schema import rounds
from kiosk.pit.sync.forwarder import Forwarder
from kiosk.pit.sync.pit import Pit

CHANCE = 0.04  # of a report, at each step of the clock: about one a round


class Network:
    def __init__(self, kiosk, database, dice):
        self._kiosk, self._database, self._dice = kiosk, database, dice
        self._pit, self._table, self._sound = Pit(database, kiosk.clock), None, False

    def step(self):
        if self._kiosk.table and self._dice.random() < CHANCE:
            with suppress(Refused):
                self._report()

    def _report(self):
        kiosk = self._kiosk
        if kiosk.table is not self._table:
            self._table, self._forwarder = kiosk.table, Forwarder(kiosk.journal, self._send, kiosk.table.obey)
        return self._forwarder.step(kiosk.table.state)

    def _send(self, message):
        kiosk, luck = self._kiosk, 1 if self._sound else self._dice.random()
        self._search(msgspec.json.decode(message))
        if "network cut" in kiosk.spells:
            raise Refused("the network is cut")
        if luck < 0.01:
            kiosk.judge.tally["pit: restarts"] += 1
            self._pit = Pit(self._database, kiosk.clock)
        answer = self._pit.receive(kiosk.name, message)
        kiosk.judge.tally["pit: reports"] += 1
        if luck < 0.05:
            kiosk.judge.tally["pit: answers lost"] += 1
            raise Refused("the answer was lost")
        return answer

    def _search(self, report):
        """All but the rounds that are over, whose cards may equal one that is now face down."""
        number, screen = self._table.state.number, (report.get("live") or {}).get("view", {})
        report["entries"] = [entry for entry in report["entries"] if entry["round"] >= number]
        screen.pop("last_round", None)
        self._kiosk.judge.search(str(report), screen.get("round", number), "a report to the pit")

    def finish(self):
        """With the line mended, the pit must come to hold each entry, and each round once."""
        kiosk, self._sound = self._kiosk, True
        if not any(self._report() and self._report() for _ in range(100)):  # the first may bring an order
            kiosk.judge.fail("the kiosk and the pit never agreed")
        written = list(kiosk.journal.read(kiosk.name))
        if list(Journal(self._database).read(kiosk.name)) != written:
            kiosk.judge.fail("the pit's entries are not the kiosk's")
        with self._database.reading() as connection:
            held = connection.execute(select(rounds.c.number, rounds.c.hash).where(rounds.c.table_name == kiosk.name))
            held = sorted(map(tuple, held))
        if held != sorted({entry.round: entry.hash for entry in written if entry.kind == "round"}.items()):
            kiosk.judge.fail("the pit does not hold each round exactly once")
        kiosk.judge.tally["pit: rounds held"] += len(held)
