"""What the commands that listen to a card reader share."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import click

from hardware.shoes import DRIVERS, driver_factory
from hardware.shoes.driver import Driver, Reading
from hardware.shoes.port import BAUDS, check_port, interpret, watch
from kiosk.formats.codes import load_codes
from kiosk.formats.serial_log import played, recorded
from kiosk.phrase import Malformed, Refused

F = TypeVar("F", bound=Callable[..., Any])

DRIVER = click.Choice(list(DRIVERS), case_sensitive=False)
FILE = click.Path(dir_okay=False, path_type=Path)

port_option = click.option("--port", metavar="PORT", help="A device path, or a pyserial URL like socket://HOST:PORT.")
baud_option = click.option("--baud", type=click.IntRange(*BAUDS), help="The speed, if not the driver's usual one.")
codes_option = click.option("--codes", metavar="TABLE", help="four-digit, letter, or a CSV file of code and card.")


def line_options(command: F) -> F:
    """The options that make a `SerialLine`."""
    for option in (
        click.option("--play", type=FILE, help="Take the bytes from a recording instead of a port."),
        click.option("--record", type=FILE, help="Write the raw bytes and their timing to this new file."),
        baud_option,
        port_option,
        click.option("--driver", required=True, type=DRIVER),
    ):
        command = option(command)
    return command


@dataclass(frozen=True)
class SerialLine:
    driver: str
    port: str | None
    baud: int | None
    record: Path | None
    play: Path | None

    def __post_init__(self) -> None:
        if bool(self.port) == bool(self.play):
            raise click.UsageError("give either --port (kiosk devices lists them) or --play")
        try:
            if self.port:
                check_port(self.port)
        except ValueError as error:
            raise Malformed("{why}", why=error).at(self.port) from None

    def named_by(self, table: str | None) -> Driver:
        codes = None if table is None else load_codes(table, Path())
        try:
            return driver_factory(self.driver, codes)()
        except ValueError as error:
            raise Malformed("{why}", why=error).at("--codes") from None

    def readings(self, driver: Driver, stop: threading.Event | None = None) -> Iterator[Reading]:
        """Until `stop`, or the recording's end."""
        events = played(self.play) if self.play else watch(str(self.port), driver, stop or threading.Event(), self.baud)
        if self.record:
            events = recorded(events, click.get_current_context().with_resource(new_file(self.record)))
        return interpret(events, driver)


def fields(reading: Reading) -> dict[str, str]:
    told = {"type": reading.type, "card": reading.card, "why": reading.why, "code": reading.code}
    return {name: value for name, value in (told | {"raw": reading.raw.hex(" ")}).items() if value}


def describe(reading: Reading) -> str:
    return "  ".join(f"{value:7}" for value in fields(reading).values()).rstrip()


@contextmanager
def new_file(path: Path, *, private: bool = False) -> Iterator[Callable[[str], None]]:
    """A way to append to a file that did not exist. Each write reaches it at once, and an empty file is not left."""

    @contextmanager
    def refusing() -> Iterator[None]:
        try:
            yield
        except FileExistsError:
            raise Refused("already exists, and is left as it is: name a new file").at(path) from None
        except OSError as error:
            raise Refused("cannot be written: {why}", why=error.strerror).at(path) from None

    def write(text: str) -> None:
        with refusing(), path.open("ab") as file:
            file.write(text.encode(errors="replace"))

    with refusing():
        path.touch(0o600 if private else 0o666, exist_ok=False)
    try:
        yield write
    finally:
        with suppress(OSError):
            if not path.stat().st_size:
                path.unlink()
