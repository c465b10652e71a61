import itertools
import threading

import cv2
import numpy as np
import pytest

from hardware.camera.capture import watch
from hardware.camera.health import Health
from hardware.camera.reader import Reader
from hardware.camera.tracker import Tracker
from hardware.simulated.camera import Arm, Laid, SimulatedCamera, box_place
from kiosk.table.album import Album
from tests.following.stream import Stream


@pytest.fixture(scope="module")
def reader():
    return Reader()


@pytest.fixture
def camera():
    return SimulatedCamera()


SPOILED = {
    "": lambda frame: (frame * 0.7).astype(np.uint8),
    "dark": lambda frame: frame // 6,
    "blurred": lambda frame: cv2.GaussianBlur(frame, (0, 0), 3),
    "moved": lambda frame: np.roll(frame, (30, 40), (0, 1)),
    "resized": lambda frame: frame[::2, ::2],
}


@pytest.mark.parametrize("fault", [*SPOILED, "frozen"])
def test_a_fault_is_noticed_and_so_is_its_end(camera, reader, fault):
    empty = camera.frame()
    health = Health(empty, Tracker(camera.zones, empty, reader).felt, live=True)
    camera.cards = [Laid("KH", box_place(box)[0], 0) for box in range(1, 8)]
    spoil = SPOILED.get(fault, lambda frame: empty)
    assert health.check(0, camera.frame([Arm(960 - 400j, 300 + 700j)])) == ""
    assert [health.check(second, spoil(camera.frame())) for second in (1, 2, 3, 4)][-1] == fault
    assert health.check(5, camera.frame()) == ""


class Counting:
    def __init__(self, reader):
        self.reads, self.read_photograph, self._read = 0, reader.read_photograph, reader.read

    def read(self, frame):
        self.reads += 1
        return self._read(frame)


def test_cards_keep_their_identity_under_a_hand_and_a_nudge_and_an_idle_table_is_not_read(camera, reader):
    counting, clock, zones = Counting(reader), itertools.count(0, 0.1), {}
    tracker, (at, inward) = Tracker(camera.zones, camera.frame(), counting), box_place(4)

    def film(frames, *arms):
        for _ in range(frames):
            if look := tracker.see(next(clock), camera.frame(arms)):
                zones.update({zone.zone: zone for zone in look.zones})
        return [(card.track, card.card, card.gone) for zone in zones.values() for card in zone.cards]

    assert film(5, Arm(960 - 400j, 960 + 470j)) == film(5) == []  # an ace and a jack are printed there
    camera.cards.append(Laid("8S", at, 0))
    assert film(2) == []
    film(15)
    camera.cards.append(Laid("8S", at + (56 + 36j) * inward, 3))
    pair = film(15)
    assert pair == [(1, "8S", None), (2, "8S", None)]
    assert film(15, Arm(at - 600 * inward, at + 120 * inward)) == pair
    assert zones[4].hidden is not None
    for card in camera.cards:
        card.at += 30
    assert (film(8), zones[4].hidden) == (pair, None)
    reads = counting.reads
    assert (film(20), counting.reads) == (pair, reads)


def test_a_stream_is_read_at_its_newest_frame_and_reconnects():
    count, stop = itertools.count(), threading.Event()
    with Stream(lambda: np.full((120, 160, 3), next(count) % 250, np.uint8)) as stream:
        frames = watch(stream.url, (160, 120), stop)
        try:
            first = next(filter(None, frames))
            stop.wait(1)
            assert next(filter(None, frames)).image.mean() > first.image.mean() + 2
            stream.plugged.clear()
            assert None in itertools.islice(frames, 50)
            stream.plugged.set()
            assert any(itertools.islice(frames, 20))
        finally:
            stop.set()


def test_the_album_keeps_to_its_budget_across_restarts(tmp_path):
    for round in range(1, 6):
        Album(tmp_path, 250).keep(round, round, "result", b"x" * 100)
    assert [path.name[:8] for path in sorted(tmp_path.iterdir())] == ["00000004", "00000005"]


def test_a_bank_card_that_is_read_late_keeps_its_place_in_the_row(camera, reader):
    tracker, clock, looks = Tracker(camera.zones, camera.frame(), reader), itertools.count(0, 0.1), []
    for code, place in [("4S", 0), ("KD", 2), ("2H", 1)]:
        camera.cards.append(Laid(code, 720 + 108 * place + 160j, 0))
        looks += filter(None, (tracker.see(next(clock), camera.frame()) for _ in range(8)))
    assert [card.card for card in looks[-1].zones[0].cards] == ["4S", "2H", "KD"]


@pytest.mark.parametrize(("cards", "clears"), [([], 1), ([Laid("8S", box_place(4)[0], 0)], 0)])
def test_a_camera_that_joins_late_says_so_once_if_the_table_is_clear(camera, reader, cards, clears):
    tracker = Tracker(camera.zones, camera.frame(), reader, joins_late=True)
    camera.cards = cards
    looks = list(filter(None, (tracker.see(frame / 4, camera.frame()) for frame in range(8))))
    assert [look.cleared for look in looks] == [bool(clears)]
