"""`kiosk simulate`."""

import click


@click.command()
def simulate() -> None:
    """Work out the house edge of a set of rules."""
    raise NotImplementedError
