"""A shoe on a line that goes wrong: the simulated device's bytes through the real driver."""

from hardware.shoes.driver import Reading
from kiosk.game.cards import DECK
from tests.hardware.wire import CHECKSUMMED, DAMAGE, SETTLE, TICK, UNKNOWN, Wire, new_driver

FAULTS = (*DAMAGE, "host unheard", "shoe's power cut", "card not read", "shoe misreads")


class Shoe:
    def __init__(self, name, dice):
        self.name, self._dice = name, dice
        self._wire = Wire(name, dice.random())
        self._owed = []  # each card that the driver has yet to give, and the face that the device took it for
        self._unsettled = 0.0  # seconds for which a resend or a timeout may still come

    @property
    def busy(self):
        return self._unsettled > 0

    def plug(self, plugged):
        if plugged != self._wire.plugged:
            self._wire.plug(plugged)
            self._unsettled = SETTLE

    def restart(self, plugged):
        """The kiosk has started: a new driver, and the same device."""
        self._wire.driver, self._wire.readings = new_driver(self.name), []
        self._wire.plug(plugged)
        self._unsettled = SETTLE

    def draw(self, piece, fault=None):
        wire, dice, face = self._wire, self._dice, piece.face
        if fault == "shoe misreads":
            face = dice.choice([other for other in DECK if other != face])
        elif fault == "host unheard":
            wire.host_heard = False
        elif fault == "shoe's power cut":
            wire.device.power_up()
        elif fault in DAMAGE:
            wire.damage, wire.left = DAMAGE[fault], dice.choice([1, 2, 1000])
            wire.spared = dice.choice([0, 0, 1, 2]) if self.name in CHECKSUMMED else 0
        self._owed = [*(self._owed[-3:] if self.busy else []), (piece, face)]
        wire.device.draw(UNKNOWN[self.name] if fault == "card not read" else wire.label(face), wire.now)
        wire.run(0.4 if fault or self.busy else 3 * TICK)
        wire.left, wire.spared, wire.host_heard = 0, 0, True
        if fault:
            self._unsettled = SETTLE

    def readings(self, seconds) -> list[Reading]:
        """A sound and idle line is not run, to save time."""
        wire = self._wire
        if self.busy:
            self._unsettled -= seconds
            for _ in range(2):
                wire.now += max(0, seconds / 2 - TICK)
                wire.run(TICK)
        readings, wire.readings = wire.readings, []
        if any(reading.type in ("fault", "offline") for reading in readings):
            for piece, _ in self._owed:
                piece.noticed = True
        for card in [reading.card for reading in readings if reading.card]:
            owed = next((owed for owed in self._owed if owed[1] == card), self._owed[-1] if self._owed else None)
            if owed:
                owed[0].shoe = card
                self._owed.remove(owed)
        return readings
