"""One kiosk with its devices, its disk and its clock, and the faults that last a while."""

from datetime import UTC, datetime, timedelta

from hardware.camera.tracking.tracker import SETTLED
from kiosk.journal.database import Database, StorageError
from kiosk.journal.journal import Journal
from kiosk.table.table import Table
from tests.night.camera import Camera
from tests.night.chips import Chips
from tests.night.shoe import Shoe
from tests.support import migrated

OPENING = datetime(2030, 1, 1, 20, tzinfo=UTC)
STEP = 0.5  # seconds

# The longest that each lasts, in seconds.
SPELLS = {
    "shoe's cable pulled": 12,
    "camera lost": 12,
    "frames dropped": 3,
    "arm over a zone": 8,
    "chip camera lost": 12,
    "hand over a spot": 8,
    "disk full": 12,
    "restart": 8,
    "network cut": 300,
}
MOMENTS = ("clock steps back", "write lands but fails")


class Disk(Journal):
    """A real journal that can be made to fail as SQLite does: a whole transaction or none of it."""

    full = lies = False

    def __init__(self, folder, written):
        super().__init__(Database(migrated(folder)))
        self._written = written

    def append(self, table, entries, *more, **named):
        if not self.full:
            super().append(table, entries, *more, **named)
            self._written(entries)
        if self.full or self.lies:
            self.lies = False
            raise StorageError("{why}", why="database or disk is full")


class Kiosk:
    def __init__(self, name, rules, driver, witnesses, folder, dice, judge):
        self.name, self.rules, self.witnesses, self._dice, self.judge = name, rules, witnesses, dice, judge
        self.has_camera, self.chips = "camera" in witnesses, Chips(rules) if "chips" in witnesses else None
        self.journal = Disk(folder, judge.written)
        self.shoe = Shoe(driver, dice)
        self.now = self._behind = 0.0
        self.felt, self.covered = [], {}
        self.spells = {}  # until when
        self.troubled_until = -1.0
        self.each_step = lambda: None
        self._requests, self._stirred = 0, 0.0
        self._start()
        while self.shoe.busy:
            self.wait(1)
        self.troubled_until = -1.0

    def clock(self):
        return OPENING + timedelta(seconds=self.now - self._behind)

    def _start(self):
        self.table = Table(self.name, self.rules, self.journal, [(role, role) for role in self.witnesses], self.clock)
        self.judge.restarted(self.table.state)
        self.shoe.restart("shoe's cable pulled" not in self.spells)
        self.camera = Camera(self._dice, round(self.now * 1000) + 1, self.table.state.last_seen)
        self._camera_fault = None
        if self.chips:
            self.chips.restart()

    def suffer(self, fault):
        dice = self._dice
        if fault == "clock steps back":
            self._behind += dice.choice([1, 30, 3600])
        elif fault == "write lands but fails":
            self.journal.lies = True
        else:
            self.spells[fault] = self.now + SPELLS[fault] * dice.random() ** (1 if fault == "frames dropped" else 2)
        if fault == "arm over a zone":
            zones = [piece.zone for piece in self.felt]
            self.covered = {dice.choice(zones or range(8)): round(self.now, 2)}
        elif fault == "hand over a spot":
            self.chips.covered = dice.choice(list(self.chips.stacks) or ["1a"])
        elif fault == "restart":
            self.table = None
        self._apply_spells()

    def _apply_spells(self):
        self.journal.full = "disk full" in self.spells
        if self.table is None and "restart" not in self.spells:
            self._start()
        self.shoe.plug(self.table is not None and "shoe's cable pulled" not in self.spells)
        if "arm over a zone" not in self.spells:
            self.covered = {}
        if self.chips and "hand over a spot" not in self.spells:
            self.chips.covered = None
        self._stirred = self.now

    @property
    def troubled(self):
        return bool(self.spells.keys() - {"network cut"} or self.shoe.busy or self.journal.lies)

    def draw(self, piece, fault=None):
        piece.noticed = self.table is None  # a kiosk knows that it has restarted
        self.shoe.draw(piece, fault)
        self._hear(0)

    def wait(self, seconds):
        """Time passes, after a change on the felt or none."""
        until, self._stirred = self.now + seconds, self.now
        while self.now < until:
            stirred = self.now - self._stirred < SETTLED
            step = STEP if stirred or self.troubled else 1
            self.now += step
            if self.troubled:
                self.troubled_until = self.now
            if self.spells:
                self.spells = {fault: end for fault, end in self.spells.items() if end > self.now}
                self._apply_spells()
            self.read_chips()
            self._hear(step)
            if self.table and self.has_camera and (stirred or any(piece.lying for piece in self.felt)):
                self._watch()
            if self.table:
                self.table.tick()
                self.judge.look(self.table.state)
            self.each_step()

    def _hear(self, seconds):
        for reading in self.shoe.readings(seconds):
            if self.table:
                self.judge.note("shoe", reading.type, reading.card, reading.why)
                self.judge.expose()
                self.table.hear("shoe", reading)
                self.judge.look(self.table.state)

    def read_chips(self):
        for news in self.chips.news("chip camera lost" in self.spells) if self.chips and self.table else ():
            self.judge.note("chips", *[news] if isinstance(news, str) else _describe_spot(news))
            self.table.hear("chips", news)
            self.judge.look(self.table.state)

    def _watch(self):
        fault = "lost" if "camera lost" in self.spells else ""
        if fault != self._camera_fault:
            self._camera_fault = fault
            self.table.hear("camera", fault)
        if not (fault or "frames dropped" in self.spells):
            for look in self.camera.frame(self.now, self.felt, self.covered):
                self.judge.note("camera", *map(_describe, look.zones), *["cleared"] * look.cleared)
                self.table.hear("camera", look)
                self.judge.look(self.table.state)

    def press(self, key, approval=None, tap=None):
        """The status of the reply. A second tap is a retry of the request, or a new one on the same screen."""
        if self.table is None:
            return 503
        self._requests += 1
        made_on, request = self.table.state.stamp, f"{self._requests}" if tap else None
        statuses = []
        for id in {None: [request], "request repeated": [request] * 2, "double tap": [request, None]}[tap]:
            before = self.table.state.seq
            reply = self.table.press(key, "dealer", request=id, made_on=made_on, approval=approval)
            self.judge.note("key", key, reply.status, reply.body.get("error", ""))
            if reply.status == 200:
                self.judge.acknowledged(self.table.state)
                if tap == "request repeated" and statuses == [200] and self.table.state.seq != before:
                    self.judge.fail("a repeated request was applied twice")
            statuses.append(reply.status)
            self.judge.look(self.table.state)
        return statuses[0]


def _describe_spot(news):
    return news.seen.spot, *(stack.value or "?" for stack in news.seen.stacks), "covered" * (not news.clear)


def _describe(zone):
    """As in `3:8S,8D/,2C?+-`: apart, unsure, crosswise, gone."""
    cards = (
        card.card + "/" * card.apart + "?" * (not card.sure) + "+" * (card.turned > 45) + "-" * bool(card.gone)
        for card in zone.cards
    )
    return f"{zone.zone}:{','.join(cards)}" + " hidden" * bool(zone.hidden)
