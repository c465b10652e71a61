"""Video files and cameras that are not as OpenCV's callers hope."""

import os
import re
import struct
import threading

import cv2
import numpy as np
import pytest

from hardware.camera import capture
from hardware.camera.capture import VideoError, recording, watch
from tests.commands.test_listen import invoke
from tests.following.stream import Stream

LAYOUT = "[zones]\nbank = [[0, 0], [60, 0], [60, 50]]\n1 = [[70, 60], [150, 60], [150, 110]]"


def filmed(path, codec="MJPG", damaged=()):
    """Six seconds at ten frames a second."""
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), 10, (160, 120))
    for number in range(60):
        writer.write(np.full((120, 160, 3), (40, 60 + number, 40), np.uint8))
    writer.release()
    data = bytearray(path.read_bytes())
    frames = list(re.finditer(rb"\xff\xd8\xff.*?\xff\xd9", bytes(data), re.DOTALL))
    for frame in (frames[number] for number in damaged):
        data[frame.start() : frame.end()] = bytes(len(frame[0]))
    path.write_bytes(data)
    return str(path)


def test_a_damaged_frame_does_not_end_a_recording(tmp_path):
    times = [frame.time for frame in recording(filmed(tmp_path / "a.avi", damaged=[0, 20, 21]))[1]]
    assert times == pytest.approx([number / 10 for number in range(60) if number not in (0, 20, 21)])


def test_follow_says_where_a_recording_is_too_damaged(tmp_path):
    (tmp_path / "a.toml").write_text(LAYOUT)
    done = invoke("follow", filmed(tmp_path / "a.avi", damaged=range(11, 50)), "--layout", tmp_path / "a.toml")
    assert (done.exit_code, done.stderr) == (2, f"{tmp_path}/a.avi: it is damaged after second 1\n")


def test_follow_warns_of_a_recording_that_was_cut_short(tmp_path):
    (tmp_path / "a.toml").write_text(LAYOUT)
    os.truncate(path := filmed(tmp_path / "a.avi"), (tmp_path / "a.avi").stat().st_size // 2)
    done = invoke("follow", path, "--layout", tmp_path / "a.toml")
    warnings = ["no round was seen", "it ends after second 2 of 6, so it may have been cut short"]
    assert (done.exit_code, done.stderr.splitlines()) == (0, [f"{path}: {each}" for each in warnings])


def test_a_phone_s_rotation_is_applied(tmp_path):
    filmed(path := tmp_path / "a.mp4", "mp4v")
    data = bytearray(path.read_bytes())
    struct.pack_into(">5i", data, data.index(b"tkhd") + 44, 0, 1 << 16, 0, -1 << 16, 0)  # the track's matrix
    path.write_bytes(data)
    assert next(recording(str(path))[1]).image.shape == (160, 120, 3)


def test_a_name_from_an_old_windows_share_is_refused(tmp_path):
    os.rename(filmed(tmp_path / "a.avi"), name := f"{tmp_path}/soir\udce9e.avi")  # noqa: PTH104
    with pytest.raises(VideoError, match="not UTF-8"):
        recording(name)


def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(VideoError, match="no such file"):
        recording(str(tmp_path / "pipe"))


def test_a_camera_is_opened_again_after_opencv_has_raised_and_is_left_alone_at_the_end(monkeypatch):
    faults, real, stop, before = [cv2.error()], capture._open, threading.Event(), set(threading.enumerate())

    def failing_once(*arguments):
        if faults:
            raise faults.pop()
        return real(*arguments)

    monkeypatch.setattr(capture, "_open", failing_once)
    with Stream(lambda: np.zeros((120, 160, 3), np.uint8)) as stream:
        frames = watch(stream.url, (160, 120), stop)
        try:
            assert any(next(frames) for _ in range(15))
        finally:
            stop.set()
        list(frames)
        assert "capture" not in [thread.name for thread in set(threading.enumerate()) - before]
