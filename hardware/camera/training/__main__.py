"""Rebuilds the model: python -m hardware.camera.training FOLDER"""

import pickle
import shutil
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

import click
import cv2

from hardware.camera.networks import MODEL, Finder, Namer
from hardware.camera.training import art, lessons, scenes
from hardware.camera.training.fit import fit

SHARDS, SCENES_PER_SHARD = 44, 500
STEPS = {"finder": 9_000, "namer": 9_000, "placer": 7_000}
NAMER_FIRST_STEPS = 3_500  # taken beside the finder, before its false alarms are known
_art = cache(art.collect)


def _save(path: Path, shard: list[scenes.Scene]) -> None:
    path.with_suffix(".part").write_bytes(pickle.dumps(shard))
    path.with_suffix(".part").replace(path)


def _draw(seed: int, path: Path) -> None:
    if not path.exists():
        _save(path, [scenes.compose(f"{seed} {path.stem} {number}", _art()) for number in range(SCENES_PER_SHARD)])
        click.echo(f"drew {path}", err=True)


def _add_alarms(path: Path) -> None:
    if any(scene.alarms for scene in pickle.loads(path.read_bytes())):
        return
    finder, namer = Finder(path.with_name("finder.onnx"), threads=1), Namer(path.with_name("namer.onnx"), threads=1)
    shard = [lessons.with_alarms(scene, finder, namer) for scene in pickle.loads(path.read_bytes())]
    _save(path, shard)


def _train(seed: int, share: float, shards: list[Path], name: str, until: int) -> None:
    loaded = [scene for path in shards for scene in pickle.loads(path.read_bytes())]
    fit(name, loaded, seed, round(STEPS[name] * share), round(until * share), shards[0].parent)


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--seed", default=1, show_default=True)
@click.option("--share", type=click.FloatRange(0.01, 20), default=1.0, help="Scales the scenes and steps.")
@click.option("--into", type=click.Path(file_okay=False, path_type=Path), default=MODEL, help="Where the model goes.")
def main(folder: Path, seed: int, share: float, into: Path) -> None:
    """Draws scenes and trains on them, in FOLDER. Run again with the same options to go on after a break."""
    cv2.setNumThreads(1)  # before any use: a forked process hangs on the threads of its parent
    try:
        _art()
    except art.MissingArtError as error:
        raise click.UsageError(str(error)) from error
    for path in (folder, into):
        path.mkdir(parents=True, exist_ok=True)
    shards = [folder / f"scenes-{number}.pickle" for number in range(round(SHARDS * share))]
    train = partial(_train, seed, share, shards)
    with ProcessPoolExecutor(2) as pool:
        list(pool.map(partial(_draw, seed), shards))
        list(pool.map(train, ["finder", "namer"], [STEPS["finder"], NAMER_FIRST_STEPS]))
        list(pool.map(_add_alarms, shards))  # the other two must learn to refuse what fools this finder
        list(pool.map(train, ["placer", "namer"], [STEPS["placer"], STEPS["namer"]]))
    for name in STEPS:
        shutil.copy(folder / f"{name}.onnx", into)


if __name__ == "__main__":
    main()
