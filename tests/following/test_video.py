"""Pictures in, rounds out, through the real reader and tracker."""

import json
from collections import Counter, defaultdict

import pytest

from hardware.camera.reader import Reader
from tests.benchmarks.following import sitting
from tests.following.video import record
from tests.support import eventually, run_kiosk


@pytest.mark.parametrize("seed", [0, 1], ids=["no hole card", "hole card"])
def test_simulated_rounds_are_followed(seed):
    tallies = defaultdict(Counter)
    sitting(seed, 2, 5, Reader(), tallies)
    assert (tallies["both"], tallies["swapped"]) == ({"right": 2}, {"caught": 2})
    assert tallies["camera"] in ({"right": 2}, {"right": 1, "check": 1})  # alone, it may be unsure of a card


def test_the_shoe_names_cards_that_glare_has_washed_out():
    tallies = defaultdict(Counter)
    sitting(6, 2, 5, Reader(), tallies, glare=0.15)
    assert (tallies["both"], tallies["camera"]["wrong"]) == ({"right": 2}, 0)
    assert tallies["camera"]["check"] > 0


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    return record(tmp_path_factory.mktemp("recording"), 1, fps=5)


def test_follow_prints_what_replay_would(recording):
    video, layout, [truth], _ = recording
    done = run_kiosk("follow", video, "--layout", layout, "--rules", "france", "--json")
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout) == {"round": 1, **truth, "outcome": "sure"}


def test_a_recording_that_stops_in_mid_round_is_check(recording, tmp_path):
    video, layout, _, _ = recording
    (tmp_path / "cut.avi").write_bytes(video.read_bytes()[: video.stat().st_size // 3])
    round = json.loads(run_kiosk("follow", tmp_path / "cut.avi", "--layout", layout, "--json").stdout)
    assert round.keys() == {"round", "check"}


@pytest.mark.parametrize(
    ("zones", "message"),
    [
        ("1 = [[0, 0], [90, 0], [90, 90]]", "needs the bank's zone"),
        ("bank = [[0, 0], [90, 0]]", "zone bank must be"),
        ("8 = []", "'8' is not a zone"),
        ("Bank = [[0, 0], [90, 0], [90, 90]]\n1 = [[3000, 0], [3900, 0], [3900, 90]]", "outside the picture"),
    ],
)
def test_a_wrong_layout_is_named(recording, tmp_path, zones, message):
    (tmp_path / "layout.toml").write_text(f"[zones]\n{zones}")
    done = run_kiosk("follow", recording[0], "--layout", tmp_path / "layout.toml")
    assert done.returncode == 2
    assert done.stderr.startswith(f"{tmp_path / 'layout.toml'}: ")
    assert message in done.stderr


def test_a_file_that_is_no_video_is_refused(recording):
    done = run_kiosk("follow", recording[1], "--layout", recording[1])
    assert (done.returncode, done.stderr) == (2, f"{recording[1]}: it is not a video that can be read\n")


def test_a_live_table_follows_its_camera_and_keeps_a_picture(recording, serve):
    video, layout, [truth], _ = recording
    server = serve(shoe=False, table=f"camera = {{ source = '{video}', layout = '{layout}' }}")
    assert eventually(lambda: server.get()["last_round"], 120)["hands"] == truth["hands"]
    assert len(list(server.config.parent.glob("var/pictures/BJ-1/00000001-*-result.jpg"))) == 1
    assert eventually(lambda: server.get()["camera_fault"]) == "The camera is not connected"
