"""`kiosk token` and `kiosk staff`."""

from typing import TYPE_CHECKING

import click
import msgspec

from kiosk.clock import millis, utc_now
from kiosk.commands.common import COMMAND_LINE, config_option, json_option, open_database, print_json, secret
from kiosk.formats.config import Config
from kiosk.people.roles import LAST_NUMBER, PERSON_ROLES, TOKEN_ROLES, Identity, useful_roles

if TYPE_CHECKING:
    from kiosk.pit.personnel import Personnel


_NUMBER = click.IntRange(1, LAST_NUMBER)
_PERSON_ROLE = click.Choice(PERSON_ROLES, case_sensitive=False)


def _personnel(config: Config) -> "Personnel":
    from kiosk.pit.personnel import Personnel

    return Personnel(config, open_database(config, create=True), Identity(COMMAND_LINE, "pit"))


def _own_staff(config: Config) -> "Personnel":
    if config.pit:
        click.echo("This kiosk reports to a pit, whose list of people replaces its own.", err=True)
    return _personnel(config)


def _warn_of_old_lists(personnel: "Personnel") -> None:
    from kiosk.pit.queries.floor import STALE

    now = millis(utc_now())
    if away := [each.table for each in personnel.behind() if now - (each.heard or 0) > STALE * 1000]:
        click.echo(f"These kiosks are not reporting, and hold an old list until they do: {', '.join(away)}", err=True)


@click.command()
@config_option
@click.option("--role", type=click.Choice(TOKEN_ROLES, case_sensitive=False), help="Make a token with this role.")
@click.option("--table", metavar="NAME", help="Make it good for this table only.")
@click.option("--list", "listing", is_flag=True, help="List the tokens instead.")
@click.option("--revoke", type=click.IntRange(1, 2**53), metavar="NUMBER", help="Revoke one instead.")
@json_option
def token(
    config: Config, role: str | None, table: str | None, listing: bool, revoke: int | None, as_json: bool
) -> None:
    """Print a new bearer token. Only its hash is kept, so it cannot be shown again."""
    if [bool(role), listing, bool(revoke)].count(True) != 1:
        raise click.UsageError("give one of --role, --list and --revoke")
    if role:
        click.echo(_personnel(config).issue(role, table))
        if role not in useful_roles(config):
            click.echo(f"This server has no table, so make a {role} token at the table's own kiosk.", err=True)
    elif revoke:
        _personnel(config).revoke(str(revoke))
    else:
        from kiosk.people.tokens import Tokens

        for each in Tokens(open_database(config, create=True, to_read=True)).issued():
            if as_json:
                print_json(msgspec.to_builtins(each))
            else:
                by = f"made by {each.made_by}" if each.made_by else ""
                click.echo(f"{each.number:5}  {each.role:10}  {each.made}  {each.table or '':10}  {by}".rstrip())


@click.group()
def staff() -> None:
    """The people who may sign in."""


@staff.command()
@config_option
@click.argument("name")
@click.option("--role", required=True, type=_PERSON_ROLE)
@click.option("--number", type=_NUMBER, help="The staff number; by default the next free one.")
@click.option("--badge", is_flag=True, help="Ask for a badge instead of a PIN.")
def add(config: Config, name: str, role: str, number: int | None, badge: bool) -> None:
    """Add a person; a floor supervisor's role is pit. The PIN or badge is asked for, or read from standard input."""
    typed = secret("Badge" if badge else "PIN")
    number = _own_staff(config).add(name, role, None if badge else typed, typed if badge else None, number)
    click.echo(f"{name} is number {number}.")


@staff.command()
@config_option
@click.argument("number", type=_NUMBER)
@click.option("--role", type=_PERSON_ROLE)
@click.option("--pin", is_flag=True, help="Ask for a new PIN.")
@click.option("--badge", is_flag=True, help="Ask for a new badge.")
@click.option("--no-badge", is_flag=True, help="Take the badge away.")
@click.option("--name", help="Correct the name, in past reports too.")
def change(
    config: Config, number: int, role: str | None, pin: bool, badge: bool, no_badge: bool, name: str | None
) -> None:
    """Give a person another name, role, PIN or badge, and sign them out."""
    if not (role or pin or badge or no_badge or name):
        raise click.UsageError("give --name, --role, --pin, --badge or --no-badge")
    personnel = _own_staff(config)
    personnel.change(
        number, role, secret("PIN") if pin else None, secret("Badge") if badge else None, name, no_badge=no_badge
    )
    if not ((person := personnel.person(number)).pin or person.badge):
        click.echo(f"{person.name} cannot sign in until given a PIN or a badge.", err=True)
    _warn_of_old_lists(personnel)


@staff.command("list")
@config_option
@json_option
def list_people(config: Config, as_json: bool) -> None:
    """List people with their numbers and roles."""
    from kiosk.people.staff import Staff

    for person in Staff(open_database(config, create=True, to_read=True)).everyone():
        if as_json:
            print_json({"number": person.person, "role": person.role, "name": person.name})
        else:
            click.echo(f"{person.person:5}  {person.role:10}  {person.name}")


@staff.command()
@config_option
@click.argument("number", type=_NUMBER)
@click.option("--revoke-tokens", is_flag=True, help="Revoke the tokens that they made too, here and at kiosks.")
def remove(config: Config, number: int, revoke_tokens: bool) -> None:
    """Remove a person and sign them out. Their name stays in the journal."""
    personnel = _own_staff(config)
    personnel.remove(number, [each.key for each in personnel.made_by(number)] if revoke_tokens else [])
    for each in personnel.made_by(number):
        how = f"revoke it on the People page, under {each.tables[0]}" if each.tables else "see kiosk token --revoke"
        click.echo(f"They made token {each.token.number} ({each.token.role}), which still works: {how}.", err=True)
    _warn_of_old_lists(personnel)


@staff.command()
@config_option
@click.confirmation_option(prompt="Nobody can sign in until given a new PIN or badge. Go on?")
def reset(config: Config) -> None:
    """Take every PIN and badge away and sign everyone out, as after the theft of a kiosk."""
    personnel = _own_staff(config)
    personnel.reset()
    click.echo("Give a supervisor a new PIN with: kiosk staff change --pin NUMBER")
    _warn_of_old_lists(personnel)
