"""The simulated dealer at a live table, at a pace that a person can watch."""

import threading
from collections.abc import Callable

from kiosk.school.dealer import Dealer
from kiosk.school.hands import Draw, Hands, Key
from kiosk.table.station import Station
from kiosk.table.timeline import SHOE

_PAUSES = {"STAKE": 0.12, "SIDE": 0.12, "PAY": 2.0, "INSURE": 1.5, "PEEK": 1.5, "SHUFFLE": 2.0}  # seconds before


def deal(
    station: Station, draw: Callable[[str], None], dealer: Dealer, name: str, stop: threading.Event, speed: float = 1
) -> None:
    """Cards go through `draw`, which is the shoe; keys go straight to the table."""

    def press(key: str) -> None:
        with station.table() as table:
            table.press(key, name)

    while not (station.wait(lambda state: state.devices[SHOE], 1).devices[SHOE] or stop.is_set()):
        pass
    with station.table() as table:
        table.take_over(name)
        table.press("CONFIRM", name)  # to the table, the end of its history was a restart
    hands = Hands(dealer)
    while not stop.is_set():
        for action in hands.round():
            if stop.wait(_pause(action, station) / speed):
                return
            if isinstance(action, Key):
                press(action.text)
            else:
                before = station.state.stamp
                draw(action.card)
                station.wait(lambda state, before=before: state.stamp != before, 2)  # type: ignore[misc]
        stop.wait(5 / speed)
        # A visitor's keys may have put the table out of step with this dealer.
        while station.state.follower.begun and station.state.recording:
            press("PAY")
        if station.state.follower.deal.boxes != dealer.boxes:
            press(" ".join(["BOXES", *map(str, dealer.boxes)]))


def _pause(action: Draw | Key, station: Station) -> float:
    if isinstance(action, Key):
        return _PAUSES.get(action.text.split()[0], 0.8)
    return 1.1 if station.state.follower.deal.finished else 0.35
