"""`kiosk export` and `kiosk verify`."""

import sys
from dataclasses import asdict

import click

from kiosk.commands.common import config_option, json_option, open_database, print_json
from kiosk.config import Config
from kiosk.game.phrase import Refused, quoted


@click.command()
@config_option
@click.option("--table", required=True, metavar="NAME")
def export(config: Config, table: str) -> None:
    """Print a table's settled rounds as a script that `kiosk replay` accepts."""
    from kiosk import audit
    from kiosk.journal.journal import Journal

    journal = Journal(open_database(config.data))
    known = sorted({*journal.tables(), *(each.name for each in config.tables)})
    if table not in known:
        raise Refused("there is no table {name}: choose from {names}", name=quoted(table), names=", ".join(known))
    sys.stdout.write(f"# Table {table}\n")
    sys.stdout.writelines(line + "\n" for line in audit.export(audit.records(journal, table)))


@click.command()
@config_option
@json_option
def verify(config: Config, as_json: bool) -> None:
    """Check each table's chain of entries, and that its rounds replay to the recorded results."""
    from kiosk import audit
    from kiosk.journal.database import StorageError
    from kiosk.journal.journal import Journal

    try:
        journal = Journal(open_database(config.data))
        verdicts = [audit.verify(journal, table) for table in journal.tables()]
    except StorageError as error:  # a file too damaged to read is a failed check
        click.echo(str(error), err=True)
        sys.exit(1)
    for verdict in verdicts:
        if as_json:
            print_json({**asdict(verdict), "ok": not verdict.problems})
        elif verdict.problems:
            click.echo("\n".join(f"{verdict.table}: BROKEN: {problem}" for problem in verdict.problems))
        else:
            click.echo(f"{verdict.table}: ok, {verdict.entries} entries, {verdict.rounds} rounds, head {verdict.head}")
    if not (verdicts or as_json):
        click.echo("The journal is empty.")
    sys.exit(1 if any(verdict.problems for verdict in verdicts) else 0)
