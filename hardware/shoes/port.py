"""The one pyserial loop. It reopens the port for as long as it is asked to run."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

import serial

from hardware.shoes.driver import Driver, Reading

_POLL = 0.05  # seconds; a byte ends the wait at once
_RETRY = 0.5


def check_port(port: str) -> None:
    """Raise ValueError for a URL that pyserial will never open."""
    serial.serial_for_url(port, do_not_open=True)


def listen(
    port: str, new_driver: Callable[[], Driver], stop: threading.Event, baud: int | None = None
) -> Iterator[Reading]:
    """Readings as they come. The first is `online` or `offline`, and each change is told once."""
    last_failure = ""
    while not stop.is_set():
        driver = new_driver()
        try:
            # `exclusive` is an advisory lock: two kiosks on one port would steal each other's bytes.
            line = serial.serial_for_url(port, baud or driver.baud, timeout=_POLL, write_timeout=1, exclusive=True)
            try:
                last_failure = ""
                yield Reading("online")  # only now, since opening discards whatever was waiting
                yield from _converse(line, driver, stop)
            finally:
                with suppress(Exception):
                    line.close()
        # A pulled cable raises SerialException, a bare OSError or termios.error, which share no narrower base.
        except Exception as error:
            if not last_failure:
                last_failure = _explain(error)
                yield Reading("offline", why=last_failure)
            stop.wait(_RETRY)


def _converse(line: serial.Serial, driver: Driver, stop: threading.Event) -> Iterator[Reading]:
    while not stop.is_set():
        if reply := driver.to_send():
            line.write(reply)
        yield from driver.feed(line.read(max(1, line.in_waiting)), time.monotonic())


def _explain(error: Exception) -> str:
    if "exclusively lock" in str(error):
        return "the port is held by another program"
    return getattr(error, "strerror", None) or str(error) or type(error).__name__
