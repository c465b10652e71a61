"""The `kiosk` console script: the commands of `kiosk`, and the two that need the web."""

import tempfile
import threading
from contextlib import ExitStack
from pathlib import Path

import click

from kiosk.commands import kiosk as main
from kiosk.commands.common import config_option
from kiosk.config import Config, ShoeConfig, TableConfig, parse_address
from kiosk.files import load_rules
from kiosk.game.phrase import Refused
from kiosk.roles import Identity
from web.worksheet import worksheet

__all__ = ["main"]

main.add_command(worksheet)

_DEMO_PIN = "0000"


@main.command()
@config_option
def serve(config: Config) -> None:
    """Run the configured tables until stopped."""
    from kiosk.site import lock_data, open_site
    from web import server
    from web.app import create_app

    # The port is taken before the journal is touched, so that a start that fails leaves no gap in a round.
    with lock_data(config), server.bind(config.host, config.port) as listener, open_site(config) as site:
        click.echo(f"Serving at {server.address(listener)}", err=True)
        server.run(create_app(site), listener)


@main.command()
@click.option("--rules", default="france", show_default=True, help="A preset or a rules file.")
@click.option("--listen", metavar="HOST:PORT", help="By default 127.0.0.1:8021, or a free port if that is taken.")
@click.option("--seed", type=int, help="Deal the same shoes again.")
@click.option("--speed", type=click.FloatRange(0.1, 1000), default=1.0, help="How much faster than life to deal.")
@click.option("--manual", is_flag=True, help="No simulated dealer: key the cards yourself.")
def demo(rules: str, listen: str | None, seed: int | None, speed: float, manual: bool) -> None:
    """Watch a simulated table being dealt and paid. Nothing is kept."""
    from hardware.simulated.shoe import SimulatedShoe
    from kiosk.school.dealer import Dealer
    from kiosk.school.demo import deal
    from kiosk.site import open_site
    from web import server
    from web.app import create_app

    table_rules = load_rules(rules, Path())
    table_rules.check()
    with ExitStack() as stack:
        try:
            listener = stack.enter_context(server.bind(*parse_address(listen or "127.0.0.1:8021")))
        except Refused:
            if listen:
                raise
            listener = stack.enter_context(server.bind("127.0.0.1", 0))
        data = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="kiosk-demo-")))
        shoe = SimulatedShoe()
        stack.callback(shoe.close)
        table = TableConfig("Demo", table_rules, None if manual else ShoeConfig("bee-tek", shoe.url))
        site = stack.enter_context(open_site(Config(data, port=listener.getsockname()[1], tables=(table,))))
        number = site.staff.add("Demo supervisor", "pit", _DEMO_PIN, None)
        if not manual:
            boxes = [box for box in (1, 2, 4, 5, 6, 7) if box <= table_rules.boxes]
            dealer, stop = Dealer(table_rules, seed, boxes, stray=0.1, crowd=0.25), threading.Event()
            dealing = threading.Thread(target=deal, args=(site.stations["Demo"], shoe.draw, dealer, stop, speed))
            dealing.start()
            stack.callback(dealing.join)
            stack.callback(stop.set)
        url = server.address(listener)
        click.echo(f"Dealer's screen:  {url}\nPlayers' display: {url}tables/Demo/display")
        click.echo(f"For the floor's approval: staff number {number}, PIN {_DEMO_PIN}. Ctrl-C stops the demo.")
        server.run(create_app(site, Identity("visitor", "dealer")), listener)
