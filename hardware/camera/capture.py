"""Frames from a USB camera, a network stream or a file."""

import os
import threading
import time
from collections.abc import Iterator
from typing import NamedTuple

import cv2

from hardware.camera.geometry import Image

# FFmpeg would print a stream's address, password and all, and a line for every damaged frame.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)

MOST_PIXELS = 8192 * 4320
_PATIENCE = 2.0  # seconds without a frame before a live source counts as lost
_TIMEOUTS = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 5000, cv2.CAP_PROP_READ_TIMEOUT_MSEC, 3000]


class Frame(NamedTuple):
    time: float  # seconds, from any start
    image: Image


def is_device(source: str) -> bool:
    return source.isdecimal() or source.startswith("/dev/")


def is_live(source: str) -> bool:
    return is_device(source) or "://" in source


def recording(path: str) -> tuple[int, Iterator[Frame]]:
    """About how many frames a file has, and every one of them with its own time. ValueError if it is no video."""
    capture = cv2.VideoCapture("file:" + path, cv2.CAP_FFMPEG)  # the prefix keeps a name with a colon a file's
    if capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > MOST_PIXELS:
        raise ValueError("its frames are larger than 8192 x 4320")
    found, first = capture.read()
    if not found:
        raise ValueError("it is not a video that can be read")

    def frames() -> Iterator[Frame]:
        image, now, more = first, -1.0, True
        step = 1 / (capture.get(cv2.CAP_PROP_FPS) or 10)
        try:
            while more:
                stamped = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                now = stamped if stamped > now else now + step  # some containers carry no times
                yield Frame(now, image)
                more, image = capture.read()
        finally:
            capture.release()

    return max(0, int(capture.get(cv2.CAP_PROP_FRAME_COUNT))), frames()


def watch(source: str, size: tuple[int, int], stop: threading.Event) -> Iterator[Frame | None]:
    """The newest frame each time, or None while there is none. A file plays once, at its own pace, and whole."""
    if not is_live(source):
        yield from _play(source, stop)
        return
    newest: list[Frame] = []
    arrived = threading.Condition()

    def pull() -> None:  # OpenCV queues frames, so they must be read as fast as they come
        while not stop.is_set():
            capture = _open(source, size)
            while not stop.is_set() and (read := capture.read())[0]:
                with arrived:
                    newest[:] = [Frame(time.monotonic(), read[1])]
                    arrived.notify()
            capture.release()
            stop.wait(0.5)

    threading.Thread(target=pull, name="capture", daemon=True).start()
    while not stop.is_set():
        with arrived:
            frame = newest.pop() if arrived.wait_for(lambda: newest, _PATIENCE) else None
        yield frame


def _play(path: str, stop: threading.Event) -> Iterator[Frame | None]:
    start = time.monotonic()
    try:
        for frame in recording(path)[1]:
            if stop.wait(start + frame.time - time.monotonic()):
                return
            yield frame
    except ValueError:
        pass
    while not stop.is_set():
        yield None
        stop.wait(_PATIENCE)


def _open(source: str, size: tuple[int, int]) -> cv2.VideoCapture:
    if not is_device(source):
        return cv2.VideoCapture(source, cv2.CAP_FFMPEG, _TIMEOUTS)
    capture = cv2.VideoCapture(int(source)) if source.isdecimal() else cv2.VideoCapture(source, cv2.CAP_V4L2)
    # These are wishes that a camera may ignore. Uncompressed video is too slow over USB, and autofocus hunts for hands.
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
    capture.set(cv2.CAP_PROP_AUTOFOCUS, 0)
    return capture
