"""The one pyserial loop. It reopens the port for as long as it is asked to run."""

import os
import re
import socket
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

import serial

from hardware.shoes.driver import Driver, Reading, reason

BAUDS = 50, 4_000_000

# Seconds.
_POLL = 0.05  # a byte ends the wait at once
_RETRY = 0.5
_STALL = 0.25  # the most that one turn of the loop adds to the drivers' clock

# A network peer is lost after five silent seconds. Linux knows all of these options, and other systems some.
_KEEP_ALIVE = {"TCP_KEEPIDLE": 2, "TCP_KEEPINTVL": 1, "TCP_KEEPCNT": 3, "TCP_USER_TIMEOUT": 5000}


class PortEvent(NamedTuple):
    """What happened on the line. `heard` with no bytes only tells the time."""

    at: float
    type: Literal["online", "offline", "heard", "sent"]
    data: bytes = b""
    why: str = ""


def check_port(port: str) -> None:
    """Raise ValueError for a URL that pyserial will never open."""
    url = urlsplit(port)
    if url.scheme in ("socket", "rfc2217") and not (url.hostname and url.port):  # pyserial looks only when it opens
        raise ValueError(f"write it as {url.scheme}://HOST:PORT")
    try:
        serial.serial_for_url(port, do_not_open=True)
    except (OSError, re.error) as error:
        if "no ports found" not in str(error):  # hwgrep:// looks at once, and the reader may be plugged in later
            raise ValueError(error) from None


def same_port(one: str, other: str) -> bool:
    """As things are plugged in now, through any links."""
    if "://" in one + other:
        first, second = urlsplit(one.lower()), urlsplit(other.lower())
        return first.netloc == second.netloc and {first.scheme, second.scheme} <= {"socket", "rfc2217"}
    return os.path.realpath(one) == os.path.realpath(other)


class _Disputed(Exception):
    pass


def listen(
    port: str,
    new_driver: Callable[[], Driver],
    stop: threading.Event,
    baud: int | None = None,
    dispute: Callable[[], str] = str,
) -> Iterator[Reading]:
    """Readings as they come. The first is `online` or `offline`, and each change is told once.

    The port is left alone for as long as `dispute` gives a reason.
    """
    driver = new_driver()
    return interpret(watch(port, driver, stop, baud, dispute), driver)


def interpret(events: Iterable[PortEvent], driver: Driver) -> Iterator[Reading]:
    for event in events:
        if event.type == "heard":
            yield from driver.feed(event.data, event.at)
            continue
        driver.to_send()  # dropped: the line that it was meant for is gone, or is a recording
        if event.type != "sent":
            driver.restart()
            yield Reading(event.type, why=event.why)


def watch(
    port: str, driver: Driver, stop: threading.Event, baud: int | None = None, dispute: Callable[[], str] = str
) -> Iterator[PortEvent]:
    """The line's events, while the driver's bytes are written to it.

    The clock stands still while nobody listens: else a slow disk would look like a silent reader, or a lifted tag.
    """
    now, failed, disputed = 0.0, False, False
    while not stop.is_set():
        try:
            if why := dispute():
                raise _Disputed(why)
            line = open_port(port, baud or driver.baud)
            try:
                failed = False
                yield PortEvent(now, "online")  # only now, since opening discards whatever was waiting
                before = time.monotonic()
                while not stop.is_set():
                    if reply := driver.to_send():
                        line.write(reply)
                        yield PortEvent(now, "sent", reply)
                    data = line.read(max(1, line.in_waiting))
                    if data and (why := dispute()):  # a link may be made at any time
                        raise _Disputed(why)
                    after = time.monotonic()
                    now, before = now + min(after - before, _STALL), after
                    yield PortEvent(now, "heard", data)
            finally:
                with suppress(Exception):
                    line.close()
        # A pulled cable raises SerialException, a bare OSError or termios.error, which share no narrower base.
        except Exception as error:
            if not failed or disputed != isinstance(error, _Disputed):
                failed, disputed = True, isinstance(error, _Disputed)
                yield PortEvent(now, "offline", why=explain(error))
            stop.wait(_RETRY)


def open_port(port: str, baud: int) -> serial.Serial:
    write_timeout = None if urlsplit(port).scheme == "rfc2217" else 1  # that one refuses to open with any
    # `exclusive` is an advisory lock: two kiosks on one port would steal each other's bytes.
    line = serial.serial_for_url(port, baud, timeout=_POLL, write_timeout=write_timeout, exclusive=True)
    # pyserial would wait for ever on a peer that has lost its cable or restarted, and has no setting for that.
    if isinstance(peer := getattr(line, "_socket", None), socket.socket):
        peer.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        for name, value in _KEEP_ALIVE.items():
            if hasattr(socket, name):
                peer.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
    return line


def explain(error: Exception) -> str:
    text = getattr(error, "strerror", None) or str(error) or type(error).__name__
    if "exclusively lock" in text or "resource busy" in text:
        return reason("the port is held by another program")
    if "No such file" in text or "no ports found" in text:
        return reason("the port does not exist: is the reader plugged in?")
    if "Permission denied" in text:
        return reason("this user may not open the port: add it to the port's group, usually dialout")
    if "Inappropriate ioctl" in text:
        return reason("that is not a serial port")
    if "Input/output error" in text or "disconnected" in text:
        return reason("the reader was unplugged")
    return text
