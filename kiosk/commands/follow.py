"""`kiosk follow`."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kiosk.commands.common import json_option, print_json
from kiosk.commands.progress import progress
from kiosk.commands.replay import round_table
from kiosk.files import at, load_rules
from kiosk.game.phrase import Malformed
from kiosk.game.rules import Rules
from kiosk.layout import check_fit, read_layout

if TYPE_CHECKING:
    from kiosk.table.record import Record

_MISSING = 2  # seconds


@click.command()
@click.argument("video")
@click.option("--layout", required=True, type=click.Path(path_type=Path), help="The zones, in the video's pixels.")
@click.option("--rules", default="france", show_default=True, help="A preset or a rules file.")
@json_option
def follow(video: str, layout: Path, rules: str, as_json: bool) -> None:
    """Print the rounds that the camera alone sees in a recording, which should start on an empty table."""
    from hardware.camera.capture import VideoError

    table_rules = load_rules(rules, Path())
    table_rules.check()
    try:
        for record in _rounds(video, layout, table_rules):
            _print(record, as_json)
    except VideoError as error:
        raise Malformed("{why}", why=error).at(video) from None


def _print(record: "Record", as_json: bool) -> None:
    doubts = record.check or ["The round was not followed"]
    if as_json:
        print_json(record.summary() if record.results else {"round": record.number, "check": doubts})
    elif record.results:
        sys.stdout.write(round_table(record.summary(), sys.stdout.isatty()))
    else:
        click.echo(f"Round {record.number}\n" + "".join(f"  CHECK {doubt}\n" for doubt in doubts))
    sys.stdout.flush()


def _rounds(video: str, layout: Path, rules: Rules) -> Iterator["Record"]:
    """A recording goes through the same table and journal as a live camera does."""
    from hardware.camera.capture import recording
    from hardware.camera.health import Health, is_black
    from hardware.camera.reader import Reader
    from hardware.camera.tracker import Tracker
    from kiosk.journal.database import Database
    from kiosk.journal.journal import Journal
    from kiosk.table.table import Table
    from kiosk.table.timeline import CAMERA
    from kiosk.table.watcher import empty_table

    zones = read_layout(layout)
    length, frames = recording(video)
    first = next((frame.image for frame in frames if not is_black(frame.image)), None)
    if first is None:
        raise Malformed("every frame is black").at(video)
    empty = empty_table(layout, first)
    empty = empty if empty.shape == first.shape else first
    with at(layout):
        check_fit(zones, *empty.shape[1::-1])
    tracker = Tracker(zones, empty, Reader())
    health = Health(empty, tracker.felt, live=False)
    with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder))) as database, progress() as bar:
        table, printed = Table("recording", rules, Journal(database), [CAMERA]), None
        table.camera_fault("")
        task, now = bar.add_task("Following", total=int(length) or None), 0.0
        for frame in frames:
            now = frame.time
            bar.update(task, completed=int(now))
            if (fault := health.check(*frame)) != table.state.camera_fault:
                table.camera_fault(fault)
            if not fault and (look := tracker.see(*frame)):
                table.see(look)
            if (last := table.state.last) and last is not printed:
                yield (printed := last)
        table.give_up()
        if (last := table.state.last) and last is not printed:
            yield last
    if table.state.last is None:
        click.echo(f"{video}: no round was seen", err=True)
    if length - now > _MISSING:  # only a warning, since a video that was trimmed on a phone may keep its old length
        click.echo(f"{video}: it ends after second {now:.0f} of {length:.0f}, so it may have been cut short", err=True)
