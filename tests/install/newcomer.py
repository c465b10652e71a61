"""What someone does after installing the kiosk, with no sight of the checkout."""

import json
import os
import re
import subprocess
import urllib.request
from urllib.parse import urljoin

import cv2

from tests.camera.tables import Table
from tests.support import eventually

ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def run(*command, cwd=None):
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def check_read(kiosk, folder):
    cv2.imwrite(str(folder / "hand.png"), Table(1, card_width=130).deal("AS", -70, 10).deal("TC", 70, -20).picture())
    (home := folder / "home").mkdir(exist_ok=True)
    assert run("env", "-i", f"HOME={home}", kiosk, "read", "hand.png", cwd=folder) == "hand.png: AS TC\n"
    assert list(home.iterdir()) == [], "onnxruntime's telemetry keeps its identifier and its queue there"


def check_demo(kiosk, folder):
    """It pays a round under both cameras, and serves its pages in both languages. Returns the files they needed."""
    (folder / "small.toml").write_text('extends = "classic"\nboxes = 1')  # every frame of it is watched
    command = [kiosk, "demo", "--rules", "small.toml", "--listen", "127.0.0.1:0", "--speed", "20", "--seed", "1"]
    with subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True) as demo:
        try:
            url, files = re.search(r"http://\S+", demo.stdout.readline())[0], set()

            def table():
                return json.loads(_fetch(url + "api/v1/tables/Demo"))

            assert all(table()["last_round"]["net"].values())
            past = table()["last_round"]["round"]  # the demo starts with a history
            eventually(lambda: (last := table()["last_round"])["round"] > past and last["outcome"] == "sure", 240)
            assert table()["devices"] == dict.fromkeys(["shoe", "camera", "chips 1"], True)
            for language, bank in (("en", "BANK"), ("fr", "BANQUE")):
                assert f">{bank}<" in _fetch(url + "tables/Demo/display", language)
                for page in ("", "tables/Demo", "tables/Demo/display", "school"):
                    text = _fetch(url + page, language)
                    assert f'<html lang="{language}"' in text, page
                    _fetch_what_it_needs(url + page, text, files)
        finally:
            demo.terminate()
    assert demo.returncode == 0
    return files


def _fetch(url, language="en"):
    request = urllib.request.Request(url, headers={"Accept-Language": language})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=30) as response:
        return response.read().decode(errors="replace")


def _fetch_what_it_needs(url, text, files):
    for name in re.findall(r"""["'(]([\w./:-]+\.(?:css|js|svg|woff2))["')]""", text):
        file = urljoin(url, name)
        assert file.startswith(urljoin(url, "/")), f"{file} comes from another host"
        if file not in files:
            files.add(file)
            _fetch_what_it_needs(file, _fetch(file), files)
