"""The frames of a video file, or of a folder of stills."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

import av
from av.container import InputContainer

from hardware.camera.capture.decoding import Frame, VideoError, check_size, decoded, video_in
from hardware.camera.geometry import Image
from hardware.camera.pictures import PictureError, load

_MOST_DAMAGED = 2.0  # seconds in a row: as long as a live camera may be silent
_MOST_ERRORS = 3000  # after which a file is taken to have ended
_STILL_SUFFIXES = {".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".bmp", ".tif", ".tiff", ".heic", ".heif"}
_STILL_SECONDS, _STILL_FRAMES = 2.0, 8  # a still stands for this much video


def recording(path: str) -> tuple[float, Iterator[Frame]]:
    """How many seconds a recording says that it lasts, or 0, and every frame with its own time.

    VideoError if it is no video, or on reaching too much damage.
    A folder's stills are shown for two seconds each, and the frames of one still share their image.
    """
    if os.path.isdir(path):  # noqa: PTH112, since Path would raise on a name that is too long, and take "" for "."
        stills = _stills(Path(path))
        return len(stills) * _STILL_SECONDS, _shown(stills)
    _check_file(path)
    with suppress(av.FFmpegError, StopIteration):
        container = av.open("file:" + path, metadata_errors="ignore")  # the prefix keeps a name with a colon a file's
        video = video_in(container)
        step = 1 / float(video.average_rate or video.guessed_rate or 10)
        length = video.frames * step or (container.duration or 0) / av.time_base
        known = video.frames < 2**30  # an AVI that was written to a pipe says 2**30
        frames = _played(container, video, step)
        return length if known else 0, chain([next(frames)], frames)
    raise VideoError("it is not a video that can be read")


def _check_file(path: str) -> None:
    """FFmpeg would wait for ever on a pipe, and read zeros until memory ran out."""
    if path != path.encode(errors="replace").decode():
        raise VideoError("its name is not UTF-8: rename it")
    try:
        if not Path(path).is_file():
            raise VideoError("there is no such file")
        with Path(path).open("rb") as file:
            if not any(file.read(4096)):
                raise VideoError("it is empty")
    except OSError as error:
        raise VideoError(error.strerror) from None


def _played(container: InputContainer, video: av.VideoStream, step: float) -> Iterator[Frame]:
    video.thread_type, video.codec_context.thread_count = "AUTO", 2
    now, damaged = -step, 0
    with container:
        for frame in _past_damage(container, video):
            if frame is None:
                damaged += 1
                continue
            if now >= 0 and damaged * step > _MOST_DAMAGED:
                raise VideoError(f"it is damaged after second {now:.0f}")
            stamp, image = frame
            now = stamp if stamp is not None and stamp > now else now + step  # some containers carry no times
            damaged = 0
            yield Frame(now, image)


def _past_damage(container: InputContainer, video: av.VideoStream) -> Iterator[tuple[float | None, Image] | None]:
    """FFmpeg raises where it loses its place in a file, and looks further on when it is asked again."""
    for _ in range(_MOST_ERRORS):
        with suppress(av.FFmpegError):
            yield from decoded(container, video)
            return


def _stills(folder: Path) -> list[Path]:
    """In name order, with 9.jpg before 10.jpg."""

    def order(path: Path) -> tuple[list[int | str], str]:
        parts = re.split(r"(\d+)", path.stem.casefold())
        return [int(part) if part.isdecimal() else part for part in parts], path.name

    try:
        shown = [path for path in folder.iterdir() if not path.name.startswith(".") and not path.is_dir()]
    except OSError as error:
        raise VideoError(error.strerror) from None
    if not (stills := [path for path in shown if path.suffix.lower() in _STILL_SUFFIXES]):
        raise VideoError("it holds no JPEG, HEIC, PNG, WebP, BMP or TIFF picture")
    return sorted(stills, key=order)


def _shown(stills: list[Path]) -> Iterator[Frame]:
    first = None
    for number, path in enumerate(stills):
        try:
            image = load(path)
            check_size(*image.shape[1::-1])
        except (PictureError, VideoError) as error:
            raise VideoError(f"{path.name}: {error}") from None
        size = f"{image.shape[1]} x {image.shape[0]}"
        if size != (first := first or size):
            raise VideoError(f"{path.name}: it is {size}, and the stills before it are {first}")
        for repeat in range(_STILL_FRAMES):
            yield Frame((number + repeat / _STILL_FRAMES) * _STILL_SECONDS, image)
