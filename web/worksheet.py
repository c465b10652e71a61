"""`kiosk worksheet`."""

import click


@click.command()
def worksheet() -> None:
    """Print exercises, with an answer key."""
    raise NotImplementedError
