"""`kiosk chips`: counts the stacks of chips in picture files, and learns a house's values."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from kiosk.commands.common import json_option, print_json
from kiosk.commands.read import Discovery, draw_option, read_each
from kiosk.game.money import write_amount
from kiosk.game.report import optional_amount
from kiosk.phrase import Malformed, at, short_amount

if TYPE_CHECKING:
    from hardware.camera.geometry import Image
    from hardware.chips.naming import Denomination
    from hardware.chips.reader import ReadStack


def _as_json(stack: "ReadStack") -> dict[str, object]:
    named = (
        {"chips": list(map(optional_amount, stack.chips)), "value": optional_amount(stack.value)} if stack.chips else {}
    )
    return {"box": stack.box, "count": stack.count, "sure": stack.sure, "doubt": stack.doubt, **named}


def _label(stack: "ReadStack") -> str:
    return f"{stack.count}{f'={short_amount(stack.value)}' if stack.value else ''}{'?' * (not stack.sure)}"


def _warn(path: Path, chip_set: "list[Denomination]") -> None:
    from hardware.chips.naming import confusable

    for one, other in confusable(chip_set):
        click.echo(f"{path}: warning: {short_amount(one)} and {short_amount(other)} could be confused", err=True)


def _learn(text: str, picture: str, path: Path, as_json: bool) -> None:
    from hardware.camera.pictures import PictureError, load
    from hardware.chips.reader import CannotLearn, ChipReader
    from kiosk.formats.chip_set import enrol, parse_value

    with at("--learn"):
        value = parse_value(text)
    try:
        chip_set = enrol(path, ChipReader().learn(load(Path(picture)), value))
    except (PictureError, CannotLearn) as error:
        raise Malformed("{why}", why=error).at(picture) from None
    values = sorted({chip.value for chip in chip_set})
    if as_json:
        print_json({"values": list(map(write_amount, values))})
    else:
        click.echo(f"{path}: {', '.join(map(short_amount, values))}")
    _warn(path, chip_set)


@click.command()
@click.argument("pictures", nargs=-1, required=True)
@click.option(
    "--set", "path", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE", help="The house's chips."
)
@click.option("--learn", metavar="VALUE", help="Add this value to the set, from one picture of a short stack.")
@draw_option
@json_option
def chips(pictures: tuple[str, ...], path: Path | None, learn: str | None, draw: Path | None, as_json: bool) -> None:
    """Count the stacks of chips in PICTURES, which are files or folders, from left to right.

    With a set, "4=100" is four chips worth 100. A stack followed by "?" is not sure.
    """
    if learn is not None:
        if not path or len(pictures) != 1 or draw:
            raise click.UsageError("--learn takes one picture and --set FILE, and no --draw")
        _learn(learn, pictures[0], path, as_json)
        return
    from hardware.chips.reader import ChipReader, marked
    from kiosk.formats.chip_set import read_chip_set

    chip_set, reader = read_chip_set(path) if path else [], ChipReader()
    if path:
        _warn(path, chip_set)

    def find(picture: "Image") -> Discovery:
        stacks = reader.read(picture, chip_set)
        words = [_label(stack) + (f" ({stack.doubt})" if stack.doubt else "") for stack in stacks]
        return Discovery(
            {"stacks": list(map(_as_json, stacks))},
            words or ["(no stack found)"],
            lambda: marked(picture, [(stack, _label(stack)) for stack in stacks]),
        )

    read_each(pictures, find, as_json, draw)
