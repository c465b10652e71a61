import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.shoes.bee_tek import BeeTek
from hardware.simulated.shoe import bee_tek_bytes

FRAMES = [json.loads(line) for line in Path(__file__).with_name("frames.jsonl").read_text().splitlines()]


def read(*chunks):
    driver = BeeTek()
    readings = [reading for chunk in chunks for reading in driver.feed(chunk, 0)] + driver.feed(b"", 10)
    return [reading.card or reading.type for reading in readings]


@pytest.mark.parametrize("frame", FRAMES, ids=lambda frame: frame["note"])
def test_frames_whole_and_byte_by_byte(frame):
    data = bytes.fromhex(frame["hex"])
    assert [card for card in read(data) if card != "fault"] == frame["cards"]
    assert read(*(bytes([byte]) for byte in data)) == read(data)


def test_no_lost_byte_loses_a_card_in_silence():
    message = bee_tek_bytes("4S")
    for lost in range(len(message)):
        assert read(message[:lost] + message[lost + 1 :]) in (["4S"], ["fault"], ["fault", "4S"])


@given(st.binary(max_size=1000))
def test_it_recovers_from_any_bytes(noise):
    assert read(noise, bee_tek_bytes("TH"))[-1] == "TH"
