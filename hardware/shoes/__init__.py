"""Card readers on a serial line: a driver for each protocol, and one loop that serves them all."""

from hardware.shoes.bee_tek import BeeTek
from hardware.shoes.driver import Driver

DRIVERS: dict[str, type[Driver]] = {"bee-tek": BeeTek}
