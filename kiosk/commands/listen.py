"""`kiosk listen`."""

import sys
import threading
from contextlib import suppress

import click

from hardware.shoes import DRIVERS
from hardware.shoes import port as serial_port
from kiosk.commands.common import json_option, print_json
from kiosk.game.phrase import Malformed


@click.command()
@click.option("--driver", required=True, type=click.Choice(list(DRIVERS), case_sensitive=False))
@click.option("--port", required=True, help="A device path, or a pyserial URL such as socket://HOST:PORT.")
@click.option("--baud", type=click.IntRange(50, 4_000_000), help="The speed, if not the driver's usual one.")
@json_option
def listen(driver: str, port: str, baud: int | None, as_json: bool) -> None:
    """Print what a card reader reads, until Ctrl-C. It shows every card, so keep it from a live game."""
    try:
        serial_port.check_port(port)
    except (ValueError, OSError) as error:
        raise Malformed("{why}", why=error).at(port) from None
    with suppress(KeyboardInterrupt):
        for reading in serial_port.listen(port, DRIVERS[driver], threading.Event(), baud):
            fields = {"type": reading.type, "card": reading.card, "why": reading.why, "raw": reading.raw.hex(" ")}
            fields = {name: value for name, value in fields.items() if value}
            if as_json:
                print_json(fields)
            else:
                click.echo("  ".join(f"{value:7}" for value in fields.values()).rstrip())
            sys.stdout.flush()
