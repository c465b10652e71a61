"""The demo's floor: a few tables with a past, each dealt by a simulated dealer through a simulated shoe."""

import random
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path

from hardware.chips.reader import ChipReader
from hardware.simulated.camera import SimulatedCamera
from hardware.simulated.chips import BAND, BOXES, SimulatedChipCamera
from hardware.simulated.shoe import SimulatedShoe
from hardware.simulated.stream import SimulatedStream
from kiosk.clock import utc_now
from kiosk.formats.chip_set import enrol
from kiosk.formats.config import CameraConfig, ChipCameraConfig, Config, ShoeConfig, TableConfig
from kiosk.formats.layout import layout_text, spots_text
from kiosk.formats.rules_file import preset
from kiosk.game.rules import Rules
from kiosk.journal.database import Database
from kiosk.journal.entries import CHIPS
from kiosk.journal.journal import Journal
from kiosk.simulation.betting import ChipDealer, spots_of
from kiosk.simulation.dealer import Dealer
from kiosk.simulation.demo.dealing import Lookout, deal, filmed, keyed
from kiosk.simulation.demo.history import write_history
from kiosk.simulation.teaching import taught
from kiosk.site import Site, open_site
from kiosk.station.setting_up import write_layout


@contextmanager
def simulated_floor(config: Config, rules: Rules, seed: int | None, speed: float, *, manual: bool) -> Iterator[Site]:
    """`rules`, `speed` and `manual` are for the table named Demo, which has cameras as well."""
    dice, stop = random.Random(seed), threading.Event()
    seating = {
        "Demo": (rules, (1, 2, 4, 5, 6, 7)),
        "Salon 1": (preset("france"), (2, 3, 5)),
        "Salon 2": (preset("classic"), (1, 4, 6, 7)),
        "Vegas": (preset("las-vegas"), (3, 4)),
    }
    with ExitStack() as stack:
        tables, crews = [], []
        with closing(Database(config.data)) as database:
            for number, (name, (played, seats)) in enumerate(seating.items(), 1):
                boxes, who = [box for box in seats if box <= played.boxes], f"Simulated dealer {number}"
                if manual and name == "Demo":
                    tables.append(TableConfig(name, played))
                    continue
                shoe = stack.enter_context(closing(SimulatedShoe()))
                tables.append(
                    TableConfig(name, played, (ShoeConfig("bee-tek", shoe.url),), table_card=True, ratings=True)
                )
                past, present = (Dealer(played, dice.getrandbits(32), boxes, stray=0.1, crowd=0.25) for _ in range(2))
                if name == "Demo":
                    present = ChipDealer(played, dice.getrandbits(32), boxes, crowd=0.15)
                write_history(Journal(database), tables[-1], past, who, utc_now(), dice.getrandbits(32))
                crews.append((name, present, shoe.draw, who))
        if not manual:
            camera = SimulatedCamera()
            stream = stack.enter_context(closing(SimulatedStream(camera.frame())))
            watching = CameraConfig(stream.url, _set_up(camera, rules, config.data))
            lookouts = [_lookout(stack, rules, boxes) for boxes in BOXES if boxes[0] <= rules.boxes]
            tables[0] = replace(tables[0], devices=(*tables[0].devices, watching, *_taught(lookouts, config.data)))
        site = stack.enter_context(open_site(replace(config, tables=tuple(tables))))
        for name, dealer, draw, who in crews:
            station = site.stations[name]
            rounds = (
                filmed(station, dealer, stop, speed, camera, stream, lookouts)
                if isinstance(dealer, ChipDealer)
                else keyed(station, dealer, stop, 1)
            )
            dealing = threading.Thread(target=deal, args=(station, draw, rounds, dealer.boxes, who, stop))
            dealing.start()
            stack.callback(dealing.join)
            stack.callback(stop.set)
        yield site


def _set_up(camera: SimulatedCamera, rules: Rules, folder: Path) -> Path:
    """What a technician would save: the layout, and the empty table beside it."""
    layout = folder / "demo.layout.toml"
    zones = {zone: outline for zone, outline in camera.zones.items() if zone <= rules.boxes}
    write_layout(layout, layout_text(zones), camera.frame())
    return layout


def _lookout(stack: ExitStack, rules: Rules, boxes: Sequence[int]) -> Lookout:
    camera = SimulatedChipCamera(spots_of(rules, [box for box in boxes if box <= rules.boxes]), size=BAND)
    return Lookout(camera, stack.enter_context(closing(SimulatedStream(camera.frame()))))


def _taught(lookouts: Sequence[Lookout], folder: Path) -> Iterator[ChipCameraConfig]:
    for chip in taught(lookouts[0].camera, ChipReader()):
        enrol(folder / "chips.toml", chip)
    for number, (camera, stream) in enumerate(lookouts, 1):
        write_layout(layout := folder / f"chips-{number}.toml", spots_text(camera.spots), camera.frame())
        yield ChipCameraConfig(stream.url, layout, name=f"{CHIPS} {number}", chip_set=folder / "chips.toml")
