"""The reports of real tables, recorded once, so that a thousand can be played back by one process."""

import random
import tempfile
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from hardware.shoes.driver import Reading
from kiosk.people.staff import Staff
from kiosk.pit.sync.forwarder import Forwarder
from kiosk.pit.sync.messages import Answer, Report
from kiosk.simulation.dealer import Dealer
from kiosk.simulation.hands import Draw, Hands
from tests.support import Rig

DEALING = 0.75  # of a round's time. In the rest the dealer pays and the players bet


class Step(NamedTuple):
    at: float  # in rounds
    report: Report


def record(boxes, rounds, seed=0):
    """A report after each card and each key, at a table with a shoe, keyed stakes and one rated player."""
    with tempfile.TemporaryDirectory() as folder:
        rig, reports, steps = Rig(Path(folder)), [], []
        hands, dice = Hands(Dealer(rig.rules, seed, range(1, boxes + 1), stray=0.1)), random.Random(seed)

        def send(message):
            reports.append(msgspec.json.decode(message, type=Report))
            return msgspec.json.encode(Answer(True, 0))

        forwarder = Forwarder(rig.journal, send, rig.table.obey, Staff(rig.journal.database))
        forwarder.step(rig.table.state)
        reports[0].after, reports[0].entries = (0, ""), list(rig.journal.read("T"))
        steps.append(Step(0, reports[0]))
        rig.do(f"PLAYER 1 {seed + 1000}")
        for number in range(rounds):
            actions = list(hands.round())
            for at, action in zip(sorted(dice.uniform(0, DEALING) for _ in actions), actions, strict=True):
                rig.clock.pass_time(seconds=60 / len(actions))
                rig.table.hear("shoe", Reading("card", action.card)) if isinstance(action, Draw) else rig.request(
                    action.text
                )
                forwarder.step(rig.table.state)
                steps.append(Step(number + at, reports[-1]))
        rig.journal.database.close()
    return steps


class Playback:
    def __init__(self, name, steps):
        self.name, self.steps, self.sent, self._after = name, steps, 0, (0, "")

    def report(self, upto):
        """Of the steps before that one which have not been sent: a beat, if there is none."""
        report, (_, previous) = replace(self.steps[0].report, after=self._after, entries=[], glance=None), self._after
        report.live = Report((0, "")).live
        for _, real in self.steps[self.sent : upto]:
            for entry in real.entries:
                report.entries.append(replace(entry, table=self.name, previous=previous).hashed())
                self._after = entry.seq, (previous := report.entries[-1].hash)
            report.glance, report.live = (real.glance, real.live) if real.glance else (report.glance, report.live)
        self.sent = upto
        return msgspec.json.encode(report)
