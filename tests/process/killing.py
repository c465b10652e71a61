"""A real server is killed at random moments of play, and must come back with every move that it acknowledged."""

import threading
from collections import Counter
from http.client import HTTPException
from random import Random

from sqlalchemy import func, select

from kiosk.game.report import report
from kiosk.journal.journal import Journal
from kiosk.journal.schema import entries
from kiosk.pit.audit import verify
from kiosk.pit.queries.export import records
from kiosk.simulation.dealer import Dealer
from tests.support import rules_with

LONGEST_LIFE = 0.15  # seconds of play


class Killing:
    """Bets and decisions are posted. So are the cards of every other round, and the rest come through the shoe."""

    def __init__(self, server, seed):
        self.server, self.tally, self._dice = server, Counter(), Random(seed)
        self._dealer = Dealer(rules_with("france"), seed, (1, 3, 6), crowd=0.2)
        self._truth, self._timer = [], None

    def play(self, kills):
        self._kills = kills
        self._arm()
        while self.tally["kills"] < kills:
            for move in self._dealer.round():
                self._make(move, by_shoe=move.verb == "card" and len(self._truth) % 2)
            self._truth.append(report(self._dealer.game.last))
            while not self._survives(lambda: self._key("PAY", f"pay {len(self._truth)}")):
                pass
        journal = Journal(self.server.database)
        filed = [record.results for record in records(journal, "BJ-1")]
        self.tally["rounds"] = len(self._truth)
        self.tally["rounds wrong or missing"] = (
            sum(map(dict.__ne__, self._truth, filed)) + len(self._truth) - len(filed)
        )
        self.tally["faults that verify finds"] = len(verify(journal, "BJ-1").problems)
        return self.tally

    def _arm(self):
        self.server.database.close()  # so that the server is alone with its files, and must recover them itself
        if self.tally["kills"] < self._kills:
            self._timer = threading.Timer(self._dice.uniform(0, LONGEST_LIFE), self.server.process.kill)
            self._timer.start()

    def _make(self, move, by_shoe):
        """A card is acknowledged once the table shows it, and a posted move by the reply."""
        server, done = self.server, self.tally["moves acknowledged"]
        request = {"Idempotency-Key": f"move {done}"}

        def post():
            status, body = server.call("/api/v1/tables/BJ-1/moves", str(move), headers=request)
            assert status == 200, (move, body)

        while not self._survives((lambda: server.draw(move.name)) if by_shoe else post):
            landed = self._written > done
            self.tally["kills between the write and the answer"] += landed
            if landed and by_shoe:
                break
        self.tally["moves acknowledged"] += 1

    def _key(self, key, request):
        status, body = self.server.call("/api/v1/tables/BJ-1/keys", key, headers={"Idempotency-Key": request})
        assert status == 200, body

    def _survives(self, act):
        try:
            act()
        except (OSError, HTTPException, ValueError):
            self._timer.join()
            self.server.process.wait(30)
            self.tally["kills"] += 1
            self.server.start()
            with self.server.database.reading() as connection:
                moves = entries.c.kind.in_(["card", "bet", "move"])
                self._written = connection.scalar(select(func.count()).where(moves))
            lost = self.tally["moves acknowledged"] - self._written
            self.tally["acknowledged moves lost"] += max(0, lost)
            assert lost in (0, -1), f"the journal is {lost} moves short"
            self._key("CONFIRM", f"confirm {self.tally['kills']}")
            self._arm()
            return False
        return True
