"""`kiosk token` and `kiosk staff`."""

import sys
from typing import TYPE_CHECKING

import click

from kiosk.commands.common import config_option, json_option, open_database, print_json
from kiosk.config import Config, check_table_name
from kiosk.game.phrase import Refused, quoted
from kiosk.roles import PERSON_ROLES, TOKEN_ROLES

if TYPE_CHECKING:
    from kiosk.staff import Staff


def _staff(config: Config) -> "Staff":
    from kiosk.staff import Staff

    return Staff(open_database(config.data, create=True))


@click.command()
@config_option
@click.option("--role", required=True, type=click.Choice(TOKEN_ROLES, case_sensitive=False))
@click.option("--table", metavar="NAME", help="Make the token good for this table only.")
def token(config: Config, role: str, table: str | None) -> None:
    """Print a new bearer token. Only its hash is kept, so it cannot be shown again."""
    names = [each.name for each in config.tables]
    if role == "table" and table is None:
        raise click.UsageError("a table's token needs --table NAME")
    if table is not None and role != "table" and names and table not in names:
        raise Refused("there is no table {name}: choose from {names}", name=quoted(table), names=", ".join(names))
    click.echo(_staff(config).issue(role, None if table is None else check_table_name(table)))


@click.group()
def staff() -> None:
    """The people who may sign in."""


@staff.command()
@config_option
@click.argument("name")
@click.option("--role", required=True, type=click.Choice(PERSON_ROLES, case_sensitive=False))
@click.option("--number", type=click.IntRange(1, 99_999), help="The staff number; by default the next free one.")
@click.option("--badge", is_flag=True, help="Ask for a badge instead of a PIN.")
def add(config: Config, name: str, role: str, number: int | None, badge: bool) -> None:
    """Add a dealer, or a floor supervisor (role pit).

    The PIN or badge is asked for, or read from standard input, so that it stays out of the shell's history.
    """
    if sys.stdin.isatty():
        secret = click.prompt("Badge" if badge else "PIN", hide_input=True, confirmation_prompt=not badge).strip()
    else:
        secret = sys.stdin.readline(200).strip()
    number = _staff(config).add(name, role, None if badge else secret, secret if badge else None, number)
    click.echo(f"{name} is number {number}.")


@staff.command("list")
@config_option
@json_option
def list_people(config: Config, as_json: bool) -> None:
    """List people with their numbers and roles."""
    for person in _staff(config).everyone():
        if as_json:
            print_json({"number": person.person, "role": person.role, "name": person.name})
        else:
            click.echo(f"{person.person:5}  {person.role:10}  {person.name}")


@staff.command()
@config_option
@click.argument("number", type=click.IntRange(1, 99_999))
def remove(config: Config, number: int) -> None:
    """Remove a person and sign them out. Their name stays in the journal."""
    _staff(config).remove(number)
