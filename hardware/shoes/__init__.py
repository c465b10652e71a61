"""Card readers on a serial line: a driver for each protocol, and one loop that serves them all."""

from collections.abc import Callable, Mapping
from functools import partial

from hardware.shoes.angel_eye import AngelEye
from hardware.shoes.barcode import Barcode
from hardware.shoes.bee_tek import BeeTek
from hardware.shoes.driver import Driver
from hardware.shoes.pn532 import Pn532
from hardware.shoes.zebra_ssi import ZebraSsi

DRIVERS: dict[str, type[Driver]] = {
    "bee-tek": BeeTek,
    "angel-eye": AngelEye,
    "barcode": Barcode,
    "zebra-ssi": ZebraSsi,
    "pn532": Pn532,
}


def driver_factory(name: str, codes: Mapping[str, str] | None) -> Callable[[], Driver]:
    """Raise ValueError if the driver and the code table do not go together."""
    kind = DRIVERS[name]
    if kind.needs_codes and codes is None:
        raise ValueError(f"{name} needs a code table to name its cards; kiosk learn can write one")
    if codes is not None and not kind.needs_codes:
        raise ValueError(f"{name} names its cards itself, and takes no code table")
    kind(codes)  # it may refuse this table, and should do so now
    return partial(kind, codes)
