"""`kiosk follow`."""

import heapq
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hardware.sightings import News, SpotNews
from kiosk.commands.common import json_option, playable_rules, print_json
from kiosk.commands.progress import progress
from kiosk.commands.replay import round_table
from kiosk.formats.layout import check_fit, check_unshared, empty_table_file, read_layout, read_spots
from kiosk.game.rules import Rules
from kiosk.journal.entries import CAMERA, CHIPS, Alerted, read
from kiosk.journal.record import Record
from kiosk.phrase import Malformed, at

if TYPE_CHECKING:
    from hardware.camera.capture.decoding import Frame
    from hardware.camera.following import Following
    from hardware.camera.observation import Observation

Told = tuple[float, str, News | SpotNews]  # the time, the device, and what it says

_OF_CHIPS = ("mispay", "changed", "outside_limits")
_MISSING = 2  # seconds
_BEAT = 0.25  # seconds: a frame that lasts longer is looked at again


@click.command()
@click.argument("video")
@click.option("--layout", required=True, type=click.Path(path_type=Path), help="The zones, in the video's pixels.")
@click.option("--rules", default="france", show_default=True, help="A preset or a rules file.")
@click.option("--keep", type=click.Path(path_type=Path), help="Write what was seen to this new .observations file.")
@click.option(
    "--chips",
    type=(str, click.Path(path_type=Path)),
    multiple=True,
    metavar="VIDEO LAYOUT",
    help="A chip camera's recording, begun at the same moment, and its spots. May be repeated.",
)
@click.option("--set", "chip_set", type=click.Path(path_type=Path), help="The house's chips, for --chips.")
@json_option
def follow(
    video: str,
    layout: Path,
    rules: str,
    keep: Path | None,
    chips: Sequence[tuple[str, Path]],
    chip_set: Path | None,
    as_json: bool,
) -> None:
    """Print the rounds that the cameras alone see in a video, a folder of stills or a file of observations."""
    from hardware.camera import stored
    from hardware.camera.capture.decoding import VideoError
    from hardware.camera.following import Following
    from kiosk.table.witnesses import CAMERA_FAULTS

    if bool(chips) != bool(chip_set):
        raise click.UsageError("--chips and --set go together")
    table_rules = playable_rules(rules)
    following = Following(read_layout(layout))
    is_stored = video.lower().endswith(stored.SUFFIX)
    observations = stored.read(Path(video), CAMERA_FAULTS) if is_stored else _observed(video, layout, following)
    if keep:
        observations = stored.written(observations, keep)
    recordings = {CAMERA: video} | {f"{CHIPS} {number}": path for number, (path, _) in enumerate(chips, 1)}
    told = heapq.merge(_looks(observations, following), *_spot_news(chips, chip_set), key=itemgetter(0))
    try:
        for found in _rounds(recordings, told, table_rules):
            _print(found, as_json)
    except (VideoError, stored.StoredError) as error:
        raise Malformed("{why}", why=error).at(video) from None
    except stored.KeepError as error:
        raise Malformed("{why}", why=error).at(str(keep)) from None


def _looks(observations: Iterable["Observation | str"], following: "Following") -> Iterator[Told]:
    now = 0.0
    for seen in observations:
        now = now if isinstance(seen, str) else seen.time
        yield from ((now, CAMERA, news) for news in following.take(seen))


def _spot_news(chips: Sequence[tuple[str, Path]], chip_set: Path | None) -> Iterator[Iterator[Told]]:
    if chip_set is None:
        return
    from hardware.camera.capture.decoding import VideoError
    from hardware.camera.capture.recordings import recording
    from hardware.chips.reader import ChipReader
    from hardware.chips.spots import SpotWatcher
    from kiosk.formats.chip_set import read_chip_set
    from kiosk.station.camera import empty_table

    def watched(device: str, video: str, watcher: SpotWatcher) -> Iterator[Told]:
        now = 0.0
        try:
            length, frames = recording(video)
            for frame in _lasting(frames, length):
                now = frame.time
                yield from ((now, device, news) for news in watcher.see(frame))
        except VideoError as error:
            raise Malformed("{why}", why=error).at(video) from None
        yield now + _MISSING, device, "lost"

    reader, house, taken = ChipReader(), read_chip_set(chip_set), list[str]()
    for number, (video, layout) in enumerate(chips, 1):
        spots, empty = read_spots(layout), empty_table(layout)
        with at(layout):
            if empty is None:
                raise Malformed("needs a picture of the empty table, as {name}", name=empty_table_file(layout).name)
            check_fit(spots, *empty.shape[1::-1])
            check_unshared(spots, taken)
        taken += spots
        yield watched(f"{CHIPS} {number}", video, SpotWatcher(spots, empty, reader, house))


def _print(found: Record | tuple[int, Alerted], as_json: bool) -> None:
    if isinstance(found, tuple):
        number, text = found[0], str(found[1].text)
        print_json({"round": number, "alert": text}) if as_json else click.echo(f"Round {number}: {text}\n")
        return
    record, doubts = found, found.check or ["The round was not followed"]
    if as_json:
        told = {**record.results, "outcome": record.outcome} if record.results else {"check": doubts}
        print_json({"round": record.number, **told})
    elif record.results:
        sys.stdout.write(round_table(record.summary(), sys.stdout.isatty()))
    else:
        click.echo(f"Round {record.number}\n" + "".join(f"  CHECK {doubt}\n" for doubt in doubts))
    sys.stdout.flush()


def _observed(video: str, layout: Path, following: "Following") -> Iterator["Observation | str"]:
    from hardware.camera.capture.recordings import recording
    from hardware.camera.pictures import is_black
    from hardware.camera.seeing.observer import Networks
    from kiosk.station.camera import empty_table, open_eye

    length, frames = recording(video)
    first = next((frame for frame in frames if not is_black(frame.image)), None)
    if first is None:
        raise Malformed("every frame is black").at(video)
    empty = empty_table(layout)
    empty = empty if empty is not None and empty.shape == first.image.shape else None
    with at(layout):
        eye = open_eye(following.zones, empty, first.image, Networks())
    with progress() as bar:
        task, now = bar.add_task("Following", total=int(length) or None), 0.0
        for frame in _lasting(chain([first], frames), length):
            now = frame.time
            bar.update(task, completed=int(now))
            if (seen := following.see(eye, frame)) is not None:
                yield seen
    if length - now > _MISSING:  # only a warning, since a video that was trimmed on a phone may keep its old length
        click.echo(f"{video}: it ends after second {now:.0f} of {length:.0f}, so it may have been cut short", err=True)


def _lasting(frames: Iterable["Frame"], length: float) -> Iterator["Frame"]:
    """A time-lapse has one frame for each still, and a card counts only once it is seen to lie still."""
    shown, step = None, 0.0
    for frame in chain(frames, [None]):
        if shown:
            step = frame.time - shown.time if frame else min(step, length - shown.time)
            beats = min(8, int(step / _BEAT)) if step > 3 * _BEAT else 1
            yield from (shown._replace(time=shown.time + beat * step / beats) for beat in range(beats))
        shown = frame


def _rounds(recordings: dict[str, str], told: Iterable[Told], rules: Rules) -> Iterator[Record | tuple[int, Alerted]]:
    """Each round as it ends, and what the chips alert to. Recordings, by device, go through a table as live ones do."""
    from kiosk.journal.database import Database
    from kiosk.journal.journal import Journal
    from kiosk.table.table import Table
    from kiosk.table.witnesses import CAMERA_FAULTS

    with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
        journal, faults, read_to = Journal(database), set[tuple[str, str]](), 0
        table = Table("recording", rules, journal, [(device, device.split()[0]) for device in recordings])
        for each in chain(told, [None]):
            if each is None:
                table.give_up()
            else:
                _, device, news = each
                table.hear(device, news)
                ended = device != CAMERA and news == "lost"
                if isinstance(news, str) and news and not ended and (device, news) not in faults:
                    faults.add((device, news))
                    click.echo(f"{recordings[device]}: {CAMERA_FAULTS[news]}", err=True)
            for entry in journal.read("recording", after=read_to) if read_to < table.state.seq else ():
                if isinstance(body := read(entry), Record) and body.revision == 1:
                    yield body
                elif isinstance(body, Alerted) and body.code in _OF_CHIPS:
                    yield entry.round, body
            read_to = table.state.seq
    if table.state.number == 1:
        click.echo(f"{recordings[CAMERA]}: no round was seen", err=True)
