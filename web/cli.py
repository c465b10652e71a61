"""The `kiosk` console script: the commands of `kiosk`, and those that need the web."""

import tempfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import click

from kiosk.commands import kiosk as main
from kiosk.commands.common import config_option
from kiosk.formats.config import Config, parse_address
from kiosk.formats.rules_file import load_rules
from kiosk.phrase import Refused
from web.school.worksheet import worksheet

__all__ = ["main"]

main.add_command(worksheet)

_DEMO_PIN = "0000"


@main.command()
@config_option
@click.option("--listen", metavar="HOST:PORT", help="In place of the configuration's, for one of several pit servers.")
def serve(config: Config, listen: str | None) -> None:
    """Run the configured tables, a pit server, or both, until stopped."""
    from kiosk.site import lock_data, open_site
    from web import server
    from web.app import create_app

    if listen:
        host, port = parse_address(listen)
        config = replace(config, host=host, port=port)
    # The port is taken before the journal is touched, so that a start that fails leaves no gap in a round.
    with lock_data(config), server.bind(config.host, config.port) as listener, open_site(config) as site:
        click.echo(f"Serving at {server.address(listener)}", err=True)
        server.run(create_app(site), listener)


@main.command()
@click.option("--rules", help="A preset or a rules file. By default france.")
@click.option("--listen", metavar="HOST:PORT", help="By default 127.0.0.1:8021, or a free port if that is taken.")
@click.option("--seed", type=int, help="Deal the same shoes again.")
@click.option("--speed", type=click.FloatRange(0.1, 1000), default=1.0, help="How much faster than life to deal.")
@click.option("--manual", is_flag=True, help="No simulated dealer at the Demo table: key the cards yourself.")
@click.option("--camera", metavar="SOURCE", help="Deal real cards under a camera: its number or path, a URL or a file.")
def demo(
    rules: str | None, listen: str | None, seed: int | None, speed: float, manual: bool, camera: str | None
) -> None:
    """Watch a small floor of simulated tables being dealt and paid, or deal under a webcam. Nothing is kept."""
    from kiosk.simulation.demo.floor import simulated_floor
    from kiosk.simulation.demo.webcam import webcam_table
    from web import server
    from web.app import create_app

    if camera is not None and (manual or seed is not None or speed != 1):
        raise click.UsageError("--seed, --speed and --manual are for the simulated dealer, and --camera has none")
    table_rules = load_rules(rules or "france", Path())
    if not (rules or manual or camera):  # with a shuffling machine the dealer has not even SHUFFLE to press
        table_rules = table_rules.changed({"continuous_shuffler": True, "burn_cards": 0})
    table_rules.check()
    with ExitStack() as stack:
        try:
            listener = stack.enter_context(server.bind(*parse_address(listen or "127.0.0.1:8021")))
        except Refused:
            if listen:
                raise
            listener = stack.enter_context(server.bind("127.0.0.1", 0))
        data = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="kiosk-demo-")))
        config = Config(data, port=listener.getsockname()[1])
        url = server.address(listener)
        if camera is None:
            site = stack.enter_context(simulated_floor(config, table_rules, seed, speed, manual=manual))
        else:
            site = stack.enter_context(webcam_table(config, table_rules, camera))
            click.echo(f"Start here:       {url}tables/Demo/camera")
        number = site.staff.add("Demo supervisor", "pit", _DEMO_PIN, None)
        dealer = site.staff.add("Demo dealer", "dealer", _DEMO_PIN, None)
        click.echo(f"The pit:          {url}\nDealer's screen:  {url}tables/Demo")
        if not manual:
            click.echo(f"With its camera:  {url}tables/Demo/watch")
        click.echo(f"Players' display: {url}tables/Demo/display\nDealer school:    {url}school")
        click.echo(f"For the floor's approval: staff number {number}, PIN {_DEMO_PIN}. A dealer signs as {dealer}.")
        click.echo("Ctrl-C stops the demo.")
        server.run(create_app(site, guests=True), listener)
